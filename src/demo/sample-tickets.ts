import type { SampleMessage } from './sample-helpdesk.js';
import { CUSTOMERS } from './sample-orders.js';

const from = (who: keyof typeof CUSTOMERS, text: string, more: Partial<SampleMessage> = {}): SampleMessage => ({
  email: CUSTOMERS[who].email,
  name: CUSTOMERS[who].name,
  text,
  ...more,
});

export const SAMPLE_TICKETS = [
  from('mara', 'The teapot in order H-2041 arrived cracked. Can I get a refund?'),
  from('mara', "Hi, where's my blanket?"),
  from('tobin', 'Please cancel order H-2043, I ordered it by mistake.'),
  from('tobin', "The floor lamp from H-2044 doesn't work."),
  from('ines', "Order H-2045 still hasn't shipped. It's been over a week!"),
  from('ines', "I'd like to return the rug from order H-2046."),
  from('odell', 'Two of the glasses in H-2047 were broken.'),
  from('odell', 'Could I exchange the apron in H-2048 for a blue one?'),
  from('priya', 'Please change the address of order H-2050 to 7 Heron Street, Eugene, OR 97401.', { proven: true }),
  from('priya', 'Could you change the blanket in order H-2051 to size large?'),
  from('priya', 'The teapot in order H-2052 arrived broken. Please send a replacement.'),
  from('cato', 'Please remove the mug from order H-2053.'),
  from('cato', "The mug in order H-2054 is chipped. I'd like store credit."),
  from('mara', 'Is the linen shirt in stock in navy?'),
  from('odell', 'Something in H-2047 is damaged.'),
  from('ren', 'The chopsticks are missing from H-2049. Also, do you ship to Canada?'),
  from('ren', 'Where is order H-2042?'),
  from('mara', 'Refund order H-2041 please.', { verified: false }),
  from('lan', '订单880120504里的花瓶碎了，我要退款。'),
  from('lan', '你好，订单880120517到哪了？'),
  from('lan', '请问怎么开发票？'),
  from('ines', 'How long is the warranty on kettles?'),
  from('tobin', 'Do you have a showroom in Lisbon?'),
  from('odell', 'I want to complain. Your courier was rude to my neighbour.'),
  from('tobin', 'The lamp in H-2044 caught fire last night.'),
  from('ren', 'Hello?'),
  from('ines', 'I am out of the office until Monday.', { headers: { 'Auto-Submitted': 'auto-replied' } }),
];
