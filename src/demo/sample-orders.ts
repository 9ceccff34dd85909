import { SampleCatalogue } from './sample-catalogue.js';
import { sampleProducts } from './sample-products.js';
import { daysAgo, type OrderSketch } from './sample-shop.js';

const customer = (id: string, name: string) => ({ id, name, email: `${id}@example.com` });

/** Invented people. */
export const CUSTOMERS = {
  mara: customer('mara', 'Mara Quill'),
  tobin: customer('tobin', 'Tobin Ashgrove'),
  ines: customer('ines', 'Ines Farrow'),
  odell: customer('odell', 'Odell Brandt'),
  ren: customer('ren', 'Ren Okabe'),
  priya: customer('priya', 'Priya Lindqvist'),
  cato: customer('cato', 'Cato Merriweather'),
  lan: customer('lan', '林小岚'),
};
const { mara, tobin, ines, odell, ren, priya, cato, lan } = CUSTOMERS;

const catalogue = new SampleCatalogue(sampleProducts().map((product) => [product.id, product]));
const bought = (variantId: string) => catalogue.lineOf(variantId);

export const sampleOrders = (): OrderSketch[] => [
  {
    number: 'H-2041',
    customer: mara,
    shippingPaid: 490,
    lines: [
      { name: 'Ceramic teapot', paid: 3420 },
      { name: 'Stoneware mug', paid: 1260 },
    ],
  },
  { number: 'H-2042', customer: mara, status: 'shipped', lines: [{ name: 'Wool blanket', paid: 8900 }] },
  { number: 'H-2043', customer: tobin, status: 'pending', lines: [{ name: 'Oak stool', paid: 12_900 }] },
  { number: 'H-2044', customer: tobin, lines: [{ name: 'Brass floor lamp', paid: 21_900 }] },
  {
    number: 'H-2045',
    customer: ines,
    status: 'pending',
    placedAt: daysAgo(9),
    lines: [{ name: 'Linen curtains', paid: 7400 }],
  },
  {
    number: 'H-2046',
    customer: ines,
    placedAt: daysAgo(55),
    deliveredAt: daysAgo(50),
    lines: [{ name: 'Jute rug', paid: 9900 }],
  },
  {
    number: 'H-2047',
    customer: odell,
    lines: [
      { name: 'Wine glass', paid: 4000, quantity: 6 },
      { name: 'Corkscrew', paid: 900 },
    ],
  },
  { number: 'H-2048', customer: odell, lines: [bought('apron-red')] },
  {
    number: 'H-2049',
    customer: ren,
    currency: 'JPY',
    lines: [
      { name: 'Rice bowl', paid: 2800 },
      { name: 'Chopsticks', paid: 900 },
    ],
  },
  { number: 'H-2050', customer: priya, status: 'pending', lines: [bought('lamp')] },
  { number: 'H-2051', customer: priya, status: 'pending', lines: [bought('blanket-medium')] },
  { number: 'H-2052', customer: priya, lines: [bought('teapot'), bought('apron-blue')] },
  { number: 'H-2053', customer: cato, status: 'pending', lines: [bought('shirt-moss-m'), bought('mug-white')] },
  { number: 'H-2054', customer: cato, lines: [bought('mug-black'), bought('shirt-navy-m')] },
  {
    number: '880120504',
    customer: lan,
    currency: 'CNY',
    lines: [
      { name: '玻璃花瓶', paid: 12_800 },
      { name: '香薰蜡烛', paid: 5900 },
    ],
  },
  {
    number: '880120517',
    customer: lan,
    currency: 'CNY',
    status: 'shipped',
    lines: [{ name: '竹编收纳篮', paid: 8800 }],
    shipments: [
      {
        carrier: '云帆快递',
        trackingNumber: 'YF7730215586',
        status: 'in_transit',
        estimatedAt: daysAgo(-2),
        events: [{ at: daysAgo(0.2), description: '快件已到达杭州转运中心' }],
      },
    ],
  },
];
