import { describe, expect, it } from 'vitest';
import { languageOf } from './language.js';

describe('the language of a text', () => {
  it.each([
    ['Where is my order?', 'en'],
    ['wher iz mi ordr', 'en'],
    ['refnd plz lamp brokn', 'en'],
    ['item no come', 'en'],
    ['Return #A-1001 via paypal_17: Espresso Machine; Patio Umbrella; Yoga Mat;', 'en'],
    ['The 台灯 is broken', 'en'],
    ['订单A-1001到哪了', 'zh'],
    ['Bluetooth Speaker Pro 坏了', 'zh'],
    ['Où est ma commande ?', 'fr'],
    ['Bonjour, je veux cancel ma commande A-1001', 'fr'],
    ['Die Lampe ist kaputt', 'de'],
    ['quiero un reembolso', 'es'],
    ['Meu pedido não chegou', 'pt'],
    ['Waar is mijn pakket?', 'nl'],
    ['Где мой заказ', 'ru'],
    ['注文はどこですか', 'ja'],
    ['주문 취소해 주세요', 'ko'],
  ])('%j is %s', (text, language) => {
    expect(languageOf(text)).toBe(language);
  });

  it.each(['', 'A-1001', '👍', 'noor@firm.example', 'Desk Lamp Pro Max', 'Ana Maria Ortega Lopez'])(
    'cannot be told from %j',
    (text) => {
      expect(languageOf(text)).toBeUndefined();
    },
  );
});
