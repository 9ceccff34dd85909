import type { Code } from '../../../../src/sentences/sentences';
import { ANSWERS_ZH } from './answers';
import { ENGINE_ZH } from './engine';
import { HAND_OFFS_ZH } from './hand-offs';
import { NOTES_ZH } from './notes';
import { REFUSALS_ZH } from './refusals';
import { WARNINGS_ZH } from './warnings';

export const CHINESE: Record<Code, string> = {
  ...WARNINGS_ZH,
  ...HAND_OFFS_ZH,
  ...NOTES_ZH,
  ...REFUSALS_ZH,
  ...ANSWERS_ZH,
  ...ENGINE_ZH,
};
