import path from 'node:path';
import { expect, it } from 'vitest';
import { PACKAGE_ROOT } from '../../platform/package-root.js';
import { readYamlFile } from '../../platform/settings/settings-file.js';
import type { TicketSettings } from '../../tickets/ticket-settings.js';
import { topicFinder } from './never-topics.js';

const defaults = readYamlFile(path.join(PACKAGE_ROOT, 'config/defaults.yaml')).content;
const topicOf = topicFinder((defaults as { tickets: TicketSettings }).tickets.autoSend.never);

it.each([
  ['Can I take these while PREGNANT?', 'health'],
  ['Does it contain nuts? My son has allergies.', 'health'],
  ['Any side-effects?', 'health'],
  ['Where is my order? It has my insulin in it.', 'health'],
  ['孕妇可以用吗', 'health'],
  ['對堅果過敏可以吃嗎', 'health'],
  ['吃完拉肚子', 'health'],
  ['Where is my order? My inhaler is in it.', 'health'],
  ['She was hospitalised last week.', 'health'],
  ['充電時會漏電嗎', 'safety'],
  ['充電器著火了', 'safety'],
  ['用了之後起了紅疹，還會頭暈', 'health'],
  ['会不会划伤孩子', 'safety'],
  ['Is the glaze food-safe?', 'safety'],
  ['Has this model been recalled?', 'safety'],
  ['这个有毒吗', 'safety'],
  ['Where is order 1001?', undefined],
  ['Is the pillow still in stock? Do you ship to Spain?', undefined],
  ['可以开发票吗', undefined],
])('finds in "%s" the topic %s', (text, topic) => {
  expect(topicOf(text)).toBe(topic);
});

it("takes an operator's words as text, and an empty list as none", () => {
  const own = topicFinder({ none: [], odd: ['c++', '(a|b)'] });
  expect(['I like C++.', 'a', ''].map(own)).toEqual(['odd', undefined, undefined]);
});

it("finds an operator's Chinese word in either script", () => {
  const own = topicFinder({ law: ['律師'], customs: ['关税'] });
  expect(['找律师', '找律師', '要付關稅嗎'].map(own)).toEqual(['law', 'law', 'customs']);
});
