import path from 'node:path';
import { expect, it } from 'vitest';
import { stringify } from 'yaml';
import { CUSTOMERS, sampleOrders } from '../../src/demo/sample-orders.js';
import { summaryOf } from '../support/outside.js';
import { World } from '../support/world.js';

type Conversation = [customer: keyof typeof CUSTOMERS, messages: string[], verified?: boolean];

/** In order: each draft is approved, so a later ticket sees what an earlier one has done to its order. */
const CONVERSATIONS: Conversation[] = [
  ['mara', ['Refund order H-2041 please.'], false],
  ['mara', ['The teapot in order H-2041 arrived cracked. Can I get a refund?', 'Great, thanks a lot!']],
  ['mara', ['The teapot in order H-2041 is broken. I want a refund.']],
  ['mara', ["Hi, where's my blanket?"]],
  ['mara', ['Please cancel order H-2042.']],
  ['tobin', ['Please change the delivery address of order H-2043 to 4 Mill Lane.']],
  ['tobin', ['Please cancel order H-2043, I ordered it by mistake.']],
  ['tobin', ["The floor lamp from H-2044 doesn't work."]],
  ['tobin', ['The lamp in H-2044 caught fire last night.']],
  ['ines', ["Order H-2045 still hasn't shipped. It's been over a week!"]],
  ['ines', ["I'd like to return the rug from order H-2046."]],
  ['ines', ['How long is the warranty on kettles?']],
  ['ines', ['Do you have a showroom in Lisbon?']],
  ['odell', ['Something in H-2047 is damaged.', 'The corkscrew.']],
  ['odell', ['Two of the glasses in H-2047 were broken.']],
  ['odell', ['Could I exchange the apron in H-2048 for a blue one?']],
  ['odell', ["I'd like to return the apron from order H-2048."]],
  ['odell', ['I want to complain. Your courier was rude to my neighbour.']],
  ['ren', ['The chopsticks are missing from H-2049. Also, do you ship to Canada?']],
  ['ren', ['Where is order H-2042?']],
  ['ren', ['Hello?']],
  ['lan', ['订单880120504里的花瓶碎了，我要退款。', '谢谢']],
  ['lan', ['订单880120504的香薰蜡烛我不想要了，我要退货。']],
  ['lan', ['你好，订单880120517到哪了？']],
  ['lan', ['请问怎么开发票？']],
  ['lan', ['我要投诉，你们的快递员态度太差了。']],
];

/** The sample orders are dated from today. */
const undated = (draft: string) => draft.replace(/[A-Z][a-z]+ \d{1,2}, \d{4}|\d{4}年\d{1,2}月\d{1,2}日/g, 'DATE');

// Version 0.3.0 wrote config-0.3.0.txt. Neither that file nor the folder is ever brought up to date.
it('gives the drafts and actions that 0.3.0 gave, with a configDir copied whole from it', async () => {
  const world = await World.prepare();
  world.configure({ settings: { configDir: path.join(import.meta.dirname, 'config-0.3.0') } });
  await world.open();
  for (const sketch of sampleOrders()) world.shop.add(sketch);

  const transcript = [];
  for (const [customer, messages, verified = true] of CONVERSATIONS) {
    const { email, name } = CUSTOMERS[customer];
    const thread = world.thread(undefined, { email, name, verified });
    for (const message of messages) {
      const bookedBefore = world.booked.length;
      const asked = await world.ask(thread, message);
      const { review } = asked;
      const { status, reason } = review ? await world.approve(review) : asked;
      transcript.push({
        message,
        ...(review && { rules: review.rules, actions: summaryOf(review.actions), draft: undated(review.draft) }),
        booked: world.booked.slice(bookedBefore),
        outcome: [status, reason].filter(Boolean).join(': '),
      });
    }
  }
  await expect(stringify(transcript, { lineWidth: 0 })).toMatchFileSnapshot('config-0.3.0.txt');
});
