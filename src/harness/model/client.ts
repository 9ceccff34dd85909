import OpenAI, { APIConnectionError, APIError } from 'openai';
import { SetupError } from '../../platform/setup-error.js';
import { CallError } from '../result.js';
import type { ModelSettings, ServerSetting } from './model-settings.js';
import { PROVIDERS, type Provider } from './providers.js';

/** Throws a `SetupError` that names `models.<name>` if it lacks a server or a key. */
export function clientFor(name: keyof ModelSettings, setting: ServerSetting): OpenAI {
  const provider: Provider = PROVIDERS[setting.provider];
  // The two variables belong together: neither is ever paired with another provider's server or key.
  const isShared = setting.baseUrl === undefined && setting.provider === 'openai';
  const baseURL = setting.baseUrl ?? provider.baseUrl;
  const apiKey = setting.apiKey ?? (isShared ? process.env.OPENAI_API_KEY : undefined);
  if (!baseURL && !isShared) throw new SetupError(`models.${name} needs a baseUrl for ${setting.provider}`);
  if (!apiKey && provider.needsKey) {
    throw new SetupError(`models.${name} needs a key: set its apiKey${isShared ? ', or OPENAI_API_KEY' : ''}`);
  }
  // Retries and time-outs are the harness's.
  return new OpenAI({ baseURL, apiKey: apiKey || 'none', maxRetries: 0, logLevel: 'off' });
}

/** The provider's own words are left out, since they can quote the key or the prompt. The field that it names is not. */
export function translate(error: unknown): CallError {
  if (error instanceof APIConnectionError) return new CallError('unavailable', 'the model cannot be reached');
  if (!(error instanceof APIError && typeof error.status === 'number')) {
    return new CallError('unavailable', 'the answer of the model could not be read');
  }
  if (error.status === 402 || error.code === 'insufficient_quota') {
    return new CallError('out_of_credit', `the model is out of credit (${error.status})`);
  }
  const named = [error.param, error.code].find((each) => /^[a-z_.[\]\d]{1,40}$/.test(each ?? ''));
  const retryAfter = error.headers instanceof Headers ? error.headers.get('retry-after') : null;
  return CallError.fromStatus('the model', error.status, { about: named ?? undefined, retryAfter });
}
