import { afterEach, describe, expect, it, vi } from 'vitest';
import { modelSettings } from './model-settings.js';

const read = (setting: object) => modelSettings.parse({ draft: { model: 'large', ...setting } }).draft!;

afterEach(() => {
  vi.unstubAllEnvs();
});

describe('the provider', () => {
  it.each([
    ['https://generativelanguage.googleapis.com/v1beta/openai/', 'gemini'],
    ['https://api.anthropic.com/v1/', 'anthropic'],
    ['https://shop.openai.azure.com', 'azure'],
    ['https://shop.services.ai.azure.com/openai/v1', 'azure'],
    ['https://gateway.example/openai/deployments/large?api-version=2024-10-21', 'azure'],
    ['https://api.deepseek.com/v1', 'deepseek'],
    ['https://dashscope-intl.aliyuncs.com/compatible-mode/v1', 'qwen'],
    ['https://space.ap-southeast-1.maas.aliyuncs.com/compatible-mode/v1', 'qwen'],
    ['http://ollama:11434/v1', 'ollama'],
    ['https://api.openai.com/v1', 'openai'],
    ['https://api.anthropic.com.example/v1', 'openai'],
    ['http://localhost:8000/v1', 'openai'],
  ])('at %s is %s', (baseUrl, provider) => {
    expect(read({ baseUrl }).provider).toBe(provider);
  });

  it('that is named holds, whatever the address', () => {
    expect(read({ provider: 'openai', baseUrl: 'https://api.deepseek.com' }).provider).toBe('openai');
  });

  it('is read from OPENAI_BASE_URL too, and OPENAI_API_KEY goes only to that server', () => {
    const baseUrl = 'https://api.anthropic.com/v1';
    vi.stubEnv('OPENAI_BASE_URL', baseUrl);
    vi.stubEnv('OPENAI_API_KEY', 'shared');
    expect(read({})).toMatchObject({ provider: 'anthropic', baseUrl, apiKey: 'shared' });
    expect([read({ provider: 'gemini' }).apiKey, read({ baseUrl }).apiKey]).toEqual([undefined, undefined]);
  });
});
