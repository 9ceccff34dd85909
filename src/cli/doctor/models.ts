import { z } from 'zod';
import { failure, ok, warning } from '../../connectors/check.js';
import type { HarnessSettings } from '../../harness/harness-settings.js';
import { ModelGateway } from '../../harness/model/model-gateway.js';
import {
  modelSettings,
  type ModelSettings,
  type ServerSetting,
  type Tier,
} from '../../harness/model/model-settings.js';
import { readStructured } from '../../harness/model/structured-answer.js';
import type { CodedError, ErrorCode } from '../../harness/result.js';
import { jsonSchemaOf } from '../../harness/tools/validation.js';
import { createContext, newTraceId } from '../../platform/call-context.js';
import { SetupError } from '../../platform/setup-error.js';
import { openGateway } from '../app/offline.js';
import { counted } from '../terminal/wording.js';
import { failuresOf, section, sentence, skipped, UNUSABLE, type Finding, type Section } from './section.js';
import type { SettingsParts } from './settings.js';

type Name = keyof ModelSettings;

const NAMES = modelSettings.keyof().options;
const PURPOSE = 'doctor';
const ANSWER = z.object({ ready: z.boolean() });

export function modelSections(settings: SettingsParts): Promise<Section>[] {
  const written = settings.namesUnder('models');
  const sections = NAMES.flatMap((name) => {
    const part = settings.read<ModelSettings[Name]>(modelSettings.shape[name], 'models', name);
    if (!written.includes(name) || (part && !part.value)) return [];
    const [setting, { harness }] = [part?.value, settings];
    const title = `Model ${name}${setting ? ` (${setting.model})` : ''}`;
    return [section(`models.${name}`, title, () => (setting ? checkModel(name, setting, harness) : [UNUSABLE]))];
  });
  const none = skipped('None is set, so rules and templates do the work.');
  return sections.length > 0 ? sections : [section('models', 'Models', () => [none])];
}

/** Each model has a gateway of its own, so that one with no key does not keep the others from being tried. */
async function checkModel(name: Name, setting: ServerSetting, harness: HarnessSettings): Promise<Finding[]> {
  try {
    const app = await openGateway({ harness: { ...harness, retries: 0 }, models: { [name]: setting } });
    const gateway = app.get(ModelGateway);
    const found = await (name === 'embedding' ? embed(gateway) : chat(gateway, name));
    return ['status' in found ? found : failure(sentence(found.message), remedyFor(found.code, name, setting))];
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    return failuresOf(error, 'docs/models.md says what each provider needs.');
  }
}

const context = () =>
  createContext({ traceId: newTraceId(), principal: { id: PURPOSE, roles: [] }, maskTerms: [] }, { record() {} });

/** It asks for JSON of a given shape, as the service does, since that is what servers differ in. */
async function chat(gateway: ModelGateway, tier: Tier): Promise<Finding | CodedError> {
  const messages = [
    { role: 'system', content: 'This is a test of the connection. Answer in JSON.' },
    { role: 'user', content: 'Answer {"ready": true}.' },
  ] as const;
  const startedAt = performance.now();
  const answer = await gateway.chat({ tier, purpose: PURPOSE, messages, schema: jsonSchemaOf(ANSWER) }, context());
  if (answer.kind === 'error') return answer;
  if (readStructured(answer.data.text, ANSWER).kind === 'error') {
    const remedy = `Check models.${tier}.provider and models.${tier}.output, or choose a more able model.`;
    return warning('It answers, but not with the JSON that it was asked for.', remedy);
  }
  const seconds = ((performance.now() - startedAt) / 1000).toFixed(1);
  return ok(`It answers in JSON (${seconds} s, ${counted(answer.data.tokens, 'token')}).`);
}

async function embed(gateway: ModelGateway): Promise<Finding | CodedError> {
  const answer = await gateway.embed(PURPOSE, ['Where is my order?'], context());
  return answer.kind === 'error' ? answer : ok(`It embeds a text in ${counted(answer.data[0]!.length, 'dimension')}.`);
}

function remedyFor(code: ErrorCode, name: Name, { provider, baseUrl, apiKey }: ServerSetting): string {
  const at = `models.${name}`;
  const isShared = provider === 'openai' && baseUrl === undefined;
  const server = isShared ? `OPENAI_BASE_URL or ${at}.baseUrl` : `${at}.baseUrl`;
  const key = isShared && apiKey === undefined ? 'OPENAI_API_KEY' : `${at}.apiKey`;
  const dialect = name === 'embedding' ? '' : ` A server with no JSON schemas needs ${at}.output: json_object.`;
  const remedies: Partial<Record<ErrorCode, string>> = {
    unauthorized: `Check ${key}, and that it may use this model.`,
    out_of_credit: `Add credit to the account of ${key}.`,
    rate_limited: `Try again in a minute. If it happens often, set ${at}.requestsPerMinute.`,
    timeout: `A local model may still be loading: try again. Else check ${server}, or raise harness.modelTimeout.`,
    unavailable: `Check that the server is up, and ${server}, which usually ends in /v1.`,
    bad_request: `Check ${at}.model, ${at}.provider and ${server}, which usually ends in /v1.${dialect}`,
    too_long: `Raise ${at}.contextTokens, or lower ${at}.maxOutputTokens.`,
  };
  const thinking = name === 'embedding' ? '' : ` A model that reasons may need a higher ${at}.maxOutputTokens.`;
  return remedies[code] ?? `Check ${at}.model, ${at}.provider and ${server}.${thinking}`;
}
