import { describe, expect, it } from 'vitest';
import type { Product, Variant } from '../../../connectors/shops/product.js';
import { labelOf } from '../../../orders/products.js';
import { productNamedIn } from './named-product.js';
import { answerAbout } from './product-question.js';

const variant = (options: Variant['options'], more: Partial<Variant> = {}): Variant => ({
  id: Object.values(options).join(),
  options,
  price: 5000,
  currency: 'USD',
  available: true,
  ...more,
});
const SOLD_OUT: Record<string, Partial<Variant>> = {
  'Red L': { available: false, restockAt: '2031-03-04' },
  'Storm Grey S': { available: false },
};
const CATALOGUE: Product[] = [
  {
    id: 'jacket',
    title: 'Squall Rain Jacket',
    description: 'Made of recycled nylon. It has a hood. The hood does not come off. It weighs 310 g.',
    variants: ['Red', 'Storm Grey', 'Teal'].flatMap((Colour) =>
      ['S', 'M', 'L'].map((Size) => variant({ Colour, Size }, SOLD_OUT[`${Colour} ${Size}`])),
    ),
  },
  { id: 'ridge', title: 'Ridge Tent', variants: [variant({}, { price: undefined })] },
  { id: 'dome', title: 'Dome Tent', variants: [variant({})] },
  { id: 'bag', title: 'Stove Bag', variants: [variant({})] },
  {
    id: 'flask',
    title: '山野保温杯',
    description: '内胆材质为不锈钢。可以放洗碗机。',
    variants: [variant({ 颜色: '白色' }), variant({ 颜色: '黑色' }, { available: false, restockAt: '2031-03-04' })],
  },
];

function answerTo(question: string): string | undefined {
  const product = productNamedIn(question, CATALOGUE);
  const answer = typeof product === 'object' ? answerAbout(product, question) : undefined;
  if (!answer) return undefined;
  const rows = answer.shown?.variants.map((row) => `${labelOf(row) || 'it'}${row.available ? '' : ' out'}`);
  return [answer.shown?.description, rows?.join(', '), answer.lack].filter(Boolean).join(' | ');
}

describe('a question about a product', () => {
  it.each([
    ['How much is the rain jacket?', 'it, Red / L out, Storm Grey / S out'],
    ['Do you have the Squall in teal, size medium?', 'Teal / M'],
    ["I'm wondering, is the red jacket in stock?", 'Red / S, Red / M, Red / L out'],
    ['When is the red jacket back in L?', 'Red / L out'],
    ['What colours does the jacket come in?', 'Red, Storm Grey, Teal'],
    ['Which sizes do you have of the grey jacket?', 'S out, M, L'],
    ['Does the jacket have a hood?', 'It has a hood. The hood does not come off.'],
    ['How much does the jacket weigh?', 'It weighs 310 g.'],
    ['What is the jacket made of?', 'Made of recycled nylon. It has a hood.'],
    ['Is the dome tent available?', 'it'],
    ['保温杯多少钱', '白色, 黑色 out'],
    ['请问白色的保温杯有货吗', '白色'],
    ['黑色保温杯什么时候补货', '黑色 out'],
    ['保温杯有哪些颜色', '白色, 黑色 out'],
    ['保温杯是什么材质的', '内胆材质为不锈钢。可以放洗碗机。'],
  ])('is answered: %s', (question, answer) => {
    expect(answerTo(question)).toBe(answer);
  });

  it.each([
    ['How much is the Ridge tent?', 'The catalogue has no price for Ridge Tent.'],
    [
      'When will the grey jacket be back in S?',
      'Storm Grey / S out | The catalogue has no restock date for Squall Rain Jacket.',
    ],
  ])('is for a person, with the cause: %s', (question, answer) => {
    expect(answerTo(question)).toBe(answer);
  });

  it.each([
    'How much is the tent?',
    'How much is the stove?',
    'How much is shipping for the jacket?',
    'How much was my jacket?',
    'Do you have the jacket in purple?',
    'Do you have a rain hat?',
    'Is the jacket hood in stock?',
    'Is the jacket breathable?',
    'How tall is the dome tent?',
    'What colours does the dome tent come in?',
    'Can I return the jacket?',
    'When will the jacket come?',
    '保温杯可以退货吗',
    '保温杯有粉色的吗',
  ])('is not guessed at: %s', (question) => {
    expect(answerTo(question)).toBeUndefined();
  });
});
