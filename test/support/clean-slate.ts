import { afterAll, vi } from 'vitest';
import { forgetAllSecrets } from '../../src/platform/secrets.js';

// Spec files share a process, since loading the service costs more than most of them do. None may leave a trace in it.
afterAll(() => {
  vi.useRealTimers().restoreAllMocks().unstubAllEnvs().unstubAllGlobals();
  forgetAllSecrets();
});
