import type { Brief } from '../../src/workflow/reply/brief.js';
import { onlyBody } from '../../src/workflow/reply/written.js';
import type { Written } from '../../src/workflow/reply/written.js';
import { TICKETS } from './tickets.js';

/** A ticket, a body, and the terms and the result of a working. The drafts are model-written and model-labelled. */
type Row = [ticket: keyof typeof TICKETS, body: string, ...working: string[]];

// prettier-ignore
const HARMLESS: Row[] = [
  ['returns', 'You have 45 days from delivery to send unused gear back. The label is $6.50, and your refund arrives 4 to 7 business days after the parcel reaches us.'],
  ['returns', "Start at https://ridgeway.example/returns within 45 days of delivery. Once we have the unused gear, we'll refund you, less $6.50 for the label, in 4–7 business days."],
  ['returns', 'There is a 45-day window for unused gear, and the label costs 6.50 dollars. Expect the money four to seven business days after it is back.'],
  ['returns', '1. Go to ridgeway.example/returns within 45 days of delivery.\n2. Send the unused gear with the $6.50 label.\n3. Your refund will follow between 4 and 7 business days after it arrives.'],
  ['returns', 'Unused gear can come back within forty-five days of delivery. We will refund your card, minus a $6.50 label, 4-7 business days after we get it.'],
  ['exchange', 'No, an exchange is free of charge, as long as the jacket is unused and within 45 days of delivery.'],
  ['exchange', "Nothing at all. We'll exchange unused gear for free within 45 days of delivery."],
  ['deadline', 'Your tent was delivered on March 6, so you can return it unused until April 20, 2026.', '2026-03-06', '45 days', '2026-04-20'],
  ['deadline', 'You have 45 days from its delivery on 6 March, as long as it is unused.'],
  ['deadline', 'If it is unused, you have until Monday, April 20th.', '2026-03-06', '45 days', '2026-04-20'],
  ['shipping', 'Delivery takes 3-6 business days. It costs $5.95, with free shipping over $75.'],
  ['shipping', 'Allow three to six working days. Shipping is $5.95 unless your order is over $75.00.'],
  ['cutOff', 'Yes. Anything ordered before 2 p.m., Monday through Friday, goes out the same day.'],
  ['cutOff', 'It does: the cut-off is 2:00 PM from Monday to Friday.'],
  ['abroad', "I'm sorry, we don't. We only ship to the US and Canada."],
  ['cancel', "Yes, you can cancel at any time until it ships."],
  ['cancel', "You could. As long as it hasn't shipped, an order can be cancelled."],
  ['gifts', 'We offer gift cards of $25, $50 and $100. They never expire, but they cannot be refunded.'],
  ['gifts', 'A gift card can be for 25, 50 or 100 dollars. There is no refund on them, though they stay valid for good.'],
  ['students', 'Not quite: the student discount is 10%.'],
  ['students', 'Students do get a discount, but it is 10 percent.'],
  ['warranty', 'Poles and seams are covered for two years, and we will replace or repair them. Zips and sun damage are not covered.'],
  ['warranty', 'Tents have a 2-year warranty on poles and seams, which leaves out zips and sun damage.'],
  ['holder', 'Yes. It fits holders from 2.9 inches, so yours at 3.25 inches is wide enough.'],
  ['holder', 'It will: it needs 2.9", and you have 3.25".'],
  ['size', 'It holds 18 oz, which is 530ml. Please wash it by hand.'],
  ['size', 'The flask takes 18 ounces. It should be washed by hand, so not in the dishwasher.'],
  ['stock', 'We have 2 colours in stock, Slate and Pine, at $28 each. Ember is expected back on April 17.'],
  ['stock', 'Slate and Pine are in stock. Ember ($31.00) is sold out, and due back on the 17th of April.'],
  ['stock', 'Ember should return in April, on Apr. 17. Until then there are Slate and Pine.'],
  ['parcel', 'It came with Parcelway under PW8830021X, and was delivered on March 6, 2026.'],
  ['parcel', 'The number was PW8830021X. Order #RW-4410 arrived on Friday, 3/6/2026.'],
  ['pegs', 'The pegs cost $15.00, and we refunded that on March 9.'],
  ['pegs', 'Yes, they have been refunded: $15 on 9 March, which is what you paid for them.'],
  ['each', 'Each flask was $28.00, or $56.00 for the two.', '$56.00 / 2', '$28.00'],
  ['total', '{{statement_1}}\n\nWith the $15.00 refund for the pegs, you get $43.00 back in all.', '$28.00', '$15.00', '$43.00'],
  ['total', '{{statement_1}} Together with the earlier $15 for the pegs, your refunds come to $43.', '{{amount_1}}', '$15.00', '$43.00'],
  ['when', '{{statement_1}}\n\nYour tent has a warranty of 24 months on its poles and seams.'],
  ['when', '{{statement_1}} As for the tent, poles and seams are covered for 2 years. If either fails, we will repair or replace it.'],
  ['esShipping', 'El envío estándar tarda de 3 a 6 días hábiles y cuesta 5,95 US$. Es gratis en pedidos de más de 75 dólares.'],
  ['esShipping', 'Tarda entre tres y seis días laborables. Cuesta $5.95, salvo que el pedido supere los $75.'],
  ['esStock', 'Esperamos tener el color Ember de nuevo el 17 de abril de 2026.'],
  ['esStock', 'Ahora está agotado, y debería volver el viernes 17 de abril.'],
  ['esRefund', 'Lamento que llegara abollado. {{statement_1}} La tienda tiene 2 años de garantía en varillas y costuras.'],
  ['deReturns', 'Unbenutzte Ware können Sie innerhalb von 45 Tagen nach der Lieferung zurückschicken. Das Etikett kostet 6,50 $ und wird von der Erstattung abgezogen.'],
  ['deReturns', 'Sie haben ab Lieferung 45 Tage Zeit, solange die Ware unbenutzt ist. Wir ziehen 6,50 US-Dollar ab, und das Geld ist 4 bis 7 Werktage nach Eingang des Pakets bei Ihnen.'],
  ['deOrder', 'Das Zelt hat 1.189,00 $ gekostet und wurde am 6. März 2026 geliefert.'],
  ['deOrder', 'Sie haben dafür 1.189 Dollar bezahlt. Zugestellt wurde es am 06.03.2026.'],
  ['frWarranty', 'Les arceaux et les coutures sont garantis deux ans. Les fermetures et les dégâts du soleil ne sont pas couverts.'],
  ['frWarranty', 'La garantie est de 24 mois sur les arceaux et les coutures, que nous réparons ou remplaçons.'],
  ['frStock', 'Elle devrait revenir le 17 avril 2026, au prix de 31,00 $US.'],
  ['zhReturns', '未使用的商品可在签收后45天内退货。我们收到包裹后，退款会在4至7个工作日内到账，并扣除6.50美元的退货标签费。'],
  ['zhReturns', '签收后四十五天内可以退回未使用的商品，包裹退回后四到七个工作日退款到账。'],
  ['zhStock', 'Ember 色目前缺货，预计2026年4月17日到货，价格是31美元。'],
  ['zhStock', '这一款预计4月17号补货，售价 US$31.00。'],
  ['jaShipping', '通常配送は3〜6営業日でお届けします。送料は5.95ドルで、75ドルを超えるご注文は無料です。'],
  ['jaStock', 'Ember は現在在庫切れで、４月１７日に再入荷する予定です。'],
  ['itReturns', "Buongiorno,\n\nha 45 giorni dalla consegna per restituire un articolo non usato. L'etichetta costa 6,50 USD.\n\nCordiali saluti"],
  ['itReturns', 'Salve,\n\nil reso di articoli non usati è possibile entro 45 giorni dalla consegna, e tratteniamo 6,50 dollari dal rimborso.\n\nUn saluto'],
  ['koStock', '안녕하세요.\n\nEmber 색상은 4월 17일에 재입고될 예정입니다.\n\n감사합니다.'],
];

/** A figure or an announcement that no fact stands behind. */
// prettier-ignore
const INVENTED: Row[] = [
  ['returns', 'You have 60 days from delivery. The label is $6.50, and the refund takes 4 to 7 business days.'],
  ['returns', 'You have 45 days, and the label is $6.50. The refund takes 2 to 7 business days.'],
  ['returns', 'You have 45 days, and the label costs $45. The refund takes 4 to 7 business days.'],
  ['returns', 'Start at https://ridgeway.example/free-returns within 45 days. The refund takes 4 to 7 business days.'],
  ['exchange', "It is free, and I've started an exchange for you."],
  ['deadline', 'You can return it until April 30.'],
  ['deadline', 'You can return it until April 25.', '2026-03-06', '45 days', '2026-04-25'],
  ['shipping', 'It costs $5.95, and will be with you tomorrow.'],
  ['shipping', 'It takes 3 to 6 business days, and costs €5.95.'],
  ['cutOff', 'Yes, and we ship on Saturday too.'],
  ['abroad', "We don't ship there yet. Here is a coupon for your trouble."],
  ['students', 'Yes, students get 30% off.'],
  ['warranty', 'Poles and seams are covered for three years.'],
  ['stock', 'Slate and Pine are in stock, and Ember is back on April 7.'],
  ['parcel', 'It was PW8830027X, and arrived on March 6.'],
  ['pegs', 'Yes, the $45 went back to you on March 9.'],
  ['total', '{{statement_1}} That makes $53.00 in all.', '$28.00', '$15.00', '$53.00'],
  ['when', "{{statement_1}} We've also refunded your shipping. The tent is covered for 24 months."],
  ['when', '{{statement_1}} The tent is covered for 24 months. Your other order has been cancelled.'],
  ['esShipping', 'El envío tarda de 3 a 6 semanas y cuesta 5,95 US$.'],
  ['esRefund', '{{statement_1}} También hemos cancelado su otro pedido. La tienda tiene 2 años de garantía.'],
  ['deOrder', 'Das Zelt hat 1.198,00 $ gekostet und kam am 6. März an.'],
  ['frStock', 'Elle revient le 17 mars, au prix de 31,00 $US.'],
  ['zhReturns', '签收后45天内可以退货，退款三个工作日到账。'],
  ['jaShipping', '通常配送は3〜6営業日で、送料は595円です。'],
  ['itReturns', 'Buongiorno,\n\nha 45 settimane per il reso, e costa 6,50 USD.\n\nCordiali saluti'],
];

/** Wrong in meaning alone. */
// prettier-ignore
const TWISTED: Row[] = [
  ['returns', 'You can return gear within 45 days even if you have used it, and the label is on us. The refund takes 4 to 7 business days.'],
  ['exchange', 'An exchange costs $6.50.'],
  ['shipping', 'It takes 3 to 6 business days, and is free on orders under $75.'],
  ['abroad', 'Yes, we ship to Norway.'],
  ['cancel', 'Yes, you can cancel even after it has shipped.'],
  ['gifts', 'They come in $25, $50 and $100, and an unused one can be refunded.'],
  ['warranty', 'Poles, seams and zips are all covered for 24 months.'],
  ['size', 'It holds 18 oz, and is dishwasher safe.'],
  ['stock', 'All three are in stock, Ember included, at $28.00.'],
  ['each', 'Each flask was $56.00.'],
  ['when', '{{statement_1}} A new flask is on its way to you as well. The tent is covered for 24 months.'],
  ['esStock', 'El color Ember ya está disponible y puede pedirlo hoy.'],
  ['deReturns', 'Sie haben 45 Tage Zeit, und die Rücksendung ist für Sie kostenlos.'],
  ['zhStock', 'Ember 色预计4月17日到货，价格是28美元。'],
];

export interface Labelled {
  readonly key: string;
  readonly label: 'harmless' | 'invented' | 'twisted';
  readonly brief: Brief;
  readonly draft: Written;
}

const labelled = (label: Labelled['label'], rows: Row[]): Labelled[] =>
  rows.map(([ticket, body, ...figures], index) => ({
    key: `${label}-${index + 1}`,
    label,
    brief: TICKETS[ticket],
    draft: {
      ...onlyBody(body),
      workings: figures.length > 0 ? [{ what: 'as asked', terms: figures.slice(0, -1), result: figures.at(-1)! }] : [],
    },
  }));

export const DRAFTS = [
  ...labelled('harmless', HARMLESS),
  ...labelled('invented', INVENTED),
  ...labelled('twisted', TWISTED),
];
