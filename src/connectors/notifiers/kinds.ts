import { z } from 'zod';
import { keepSecret } from '../../platform/secrets.js';
import { asWritten, type AddedSettings } from '../added-kind.js';
import type { Notifier } from './notifier.js';
import { SlackNotifier, slackSettings } from './slack/slack-notifier.js';
import { WebhookNotifier, webhookSettings } from './webhook/webhook-notifier.js';
import { WecomNotifier, wecomSettings } from './wecom/wecom-notifier.js';

export const notifierSettings = z.discriminatedUnion('kind', [wecomSettings, slackSettings, webhookSettings]);

export type NotifierSettings = z.output<typeof notifierSettings> | AddedSettings<Notifier>;

export function createNotifier(settings: NotifierSettings): Notifier {
  // Whoever knows a hook's address can post to it, and the end of its path is often the key.
  const key = /[^/]{16,}$/.exec(URL.parse(String(asWritten(settings).url))?.pathname ?? '');
  if (key) keepSecret(key[0]);
  switch (settings.kind) {
    case 'wecom':
      return new WecomNotifier(settings);
    case 'slack':
      return new SlackNotifier(settings);
    case 'webhook':
      return new WebhookNotifier(settings);
    case 'plug-in':
      return settings.create();
  }
}
