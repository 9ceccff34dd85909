import type { Answer, Call } from '../../src/demo/json-server.js';
import type { ModelRequest } from '../../src/workflow/understand/model-reading.js';
import { NEW_ADDRESS } from '../support/changes.js';
import type { ChangeName } from '../support/changes.js';
import { obligingModel } from '../support/obliging-model.js';
import { calling } from '../support/scripted-model.js';
import type { ChatRequestBody } from '../support/scripted-model.js';

type Read = Omit<ModelRequest, 'quote' | 'scope'>;
const line = (place: number, quote: string, to?: string) => [{ line: place, quote, to }];

/** The street and the postal code may reach a model only as placeholders, and it gives them back so. */
function addressIn(text: string) {
  const [, line1, postalCode] = / to (.*), Salem, OR (.*)\.$/.exec(text) ?? [];
  return { ...NEW_ADDRESS, line1, postalCode };
}

const READINGS: Record<ChangeName, [words: string, read: (text: string) => Read]> = {
  change_address: ['change the address', (text) => ({ wish: 'address', address: addressIn(text) })],
  remove_lines: ['remove the mug', () => ({ wish: 'cancel', lines: line(2, 'mug') })],
  change_variant: ['to size small', () => ({ wish: 'exchange', lines: line(1, 'blanket', 'Small') })],
  exchange: ['exchange the blanket', () => ({ wish: 'exchange', lines: line(1, 'blanket', 'Large') })],
  replace: ['send a replacement', () => ({ wish: 'replace', problem: 'damaged', lines: line(1, 'teapot') })],
  store_credit: [
    'like store credit',
    () => ({ wish: 'refund', credit: true, problem: 'damaged', lines: line(1, 'teapot') }),
  ],
  return_for_credit: ['for store credit', () => ({ wish: 'return', credit: true, lines: line(1, 'blanket') })],
};
const CANCEL_IN_CHINESE = ['取消订单', (): Read => ({ wish: 'cancel' })] as const;

/** The obliging model, which also reads each of the `CHANGES`. */
export function chaosModel(call: Call): Answer {
  const { messages } = JSON.parse(call.body.toString()) as ChatRequestBody;
  const { thread, orders } = JSON.parse(messages[1]!.content!);
  const text: string = (orders && thread?.at(-1).text) ?? '';
  const known = [...Object.values(READINGS), CANCEL_IN_CHINESE].find(([words]) => text.includes(words));
  if (!known) return obligingModel(call);
  const [quote, read] = [known[0], known[1](text)];
  const request = { ...read, quote, order: orders[0].number, scope: read.lines ? 'lines' : 'whole' };
  return calling(['finish', { language: known === CANCEL_IN_CHINESE ? 'zh' : 'en', requests: [request] }]);
}
