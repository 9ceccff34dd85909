import { expect, it } from 'vitest';
import { textOfReply } from './enclosures.js';

const enclosures = [
  { action: 0, field: 'labelUrl', lead: 'Label:' },
  { action: 'earlier-1', field: 'instructions', lead: 'How:' },
];
const sent = (text: string, own: object | null, earlier: object | null = null) =>
  textOfReply({ approvalId: 'review', args: { text, enclosures, signOff: 'Regards,' } }, [
    { id: 'other-0', result: { labelUrl: 'https://shop.example/other' } },
    { id: 'review-0', result: own },
    { id: 'earlier-1', result: earlier },
  ]);

it('puts what the shop has given before the sign-off, or last where a reviewer has removed that', () => {
  const given = [{ labelUrl: 'https://shop.example/l' }, { instructions: 'Box it.' }] as const;
  const enclosed = 'Label:\nhttps://shop.example/l\n\nHow:\nBox it.';
  expect(sent('Done.\n\nRegards,\nAda', ...given)).toBe(`Done.\n\n${enclosed}\n\nRegards,\nAda`);
  expect(sent('Done.', ...given)).toBe(`Done.\n\n${enclosed}`);
});

it.each([null, {}, { labelUrl: 'javascript:alert(1)' }, { instructions: 'Not asked for.' }])(
  'leaves the text as it was approved when the answer is %j',
  (result) => expect(sent('Done. \n\nRegards,\n', result, { instructions: ' \n' })).toBe('Done. \n\nRegards,\n'),
);

it("keeps the shop's words as text, less control characters, and cuts long ones", () => {
  expect(sent('Done.', null, { instructions: '{{ order }} $& <b>\u0007\u202E\nBox it.' })).toBe(
    'Done.\n\nHow:\n{{ order }} $& <b>\nBox it.',
  );
  expect(sent('Done.', null, { instructions: 'x'.repeat(50_000) }).length).toBeLessThan(2100);
});
