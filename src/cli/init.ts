import { Command } from 'commander';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { newWebhookSecret } from '../connectors/standard-webhooks.js';
import { SetupError } from '../platform/setup-error.js';
import { messageOf } from '../platform/text.js';
import { settingsPath } from '../settings.js';

export function initCommand(): Command {
  return new Command('init').description('write a commented deskhand.yaml with fresh secrets').action(() => {
    const name = settingsPath(process.env);
    if (fs.existsSync(name)) throw new SetupError(`${name} exists already, and is left as it is.`);
    try {
      fs.writeFileSync(name, settingsText(), { flag: 'wx', mode: 0o600 });
    } catch (error) {
      throw new SetupError(`Cannot write ${name}: ${messageOf(error)}`);
    }
    console.log(`Wrote ${name}. Put in the addresses of your helpdesk and shop, then run "deskhand doctor".`);
  });
}

const settingsText = () => `# Deskhand's settings. This file holds secrets: keep it out of version control.
# Any value may be written as \${VARIABLE}, to take it from the environment.

# For Chatwoot, Zendesk, Zammad, Shopify or WooCommerce, see docs/connectors/ for the lines that replace these.
helpdesks:
  # Your helpdesk posts its events to /v1/webhooks/main.
  main:
    kind: generic
    # It signs them with this secret.
    secret: ${newWebhookSecret()}
    # Replies and hand-offs are posted here, signed with the second secret.
    replyUrl: http://127.0.0.1:8081/deskhand
    replySecret: ${newWebhookSecret()}

shop:
  kind: http
  # Deskhand calls {url}/orders with this bearer token.
  url: http://127.0.0.1:8082/deskhand
  token: "${randomBytes(24).toString('hex')}"
  # If the shop honours an Idempotency-Key, say for how long. An action whose answer is lost is then sent again.
  # idempotencyWindow: 24h

# A folder of help articles in Markdown or HTML. Without one, questions go to a person.
# knowledge:
#   dir: ./help

# Without models, rules and templates do the work. The key is read from OPENAI_API_KEY.
# models:
#   triage: { model: small-model-name }
#   draft: { model: large-model-name }

# A folder with your own policy.yaml, templates/, prompts/ or workflows/. Each file replaces the built-in one.
# configDir: ./deskhand-config

# Where people reach the dashboard, for the links that Deskhand prints.
# publicUrl: https://deskhand.example.com
# How many proxies stand in front of it, so that sign-ins are throttled by the person's own address.
# proxies: 1

# tickets:
#   timeZone: Europe/London
#   signature: The Example Shop team
#   dailyRefundCap: { USD: 2000 }
`;
