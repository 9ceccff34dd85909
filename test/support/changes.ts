export const NEW_STREET = '48 Quarry Road';
export const NEW_ADDRESS = { line1: NEW_STREET, city: 'Salem', region: 'OR', postalCode: '97301', country: 'US' };

/** For an order of these sample variants: a plain way to ask, the action that follows, and what the draft states. */
export const CHANGES = {
  change_address: {
    status: 'pending',
    variants: ['teapot'],
    text: (order: string) => `Please change the address of order ${order} to ${NEW_STREET}, Salem, OR 97301.`,
    action: { type: 'change_address', address: NEW_ADDRESS },
    facts: [NEW_STREET],
  },
  remove_lines: {
    status: 'pending',
    variants: ['teapot', 'mug-white'],
    text: (order: string) => `Please remove the mug from order ${order}.`,
    action: { type: 'remove_lines', amount: 1400, lines: [{ id: 'line-2', quantity: 1 }] },
    facts: ['$14.00'],
  },
  change_variant: {
    status: 'pending',
    variants: ['blanket-medium'],
    text: (order: string) => `Please change the blanket in order ${order} to size small.`,
    action: { type: 'change_variant', amount: 2000, lines: [{ quantity: 1, variantId: 'blanket-small' }] },
    facts: ['$20.00', 'Small'],
  },
  exchange: {
    status: 'delivered',
    variants: ['blanket-medium'],
    text: (order: string) => `I'd like to exchange the blanket in order ${order} for size large.`,
    action: { type: 'exchange', due: 3000, lines: [{ quantity: 1, variantId: 'blanket-large' }] },
    facts: ['$30.00', 'Large'],
  },
  replace: {
    status: 'delivered',
    variants: ['teapot', 'mug-white'],
    text: (order: string) => `The teapot in order ${order} came cracked. Please send a replacement.`,
    action: { type: 'replace', lines: [{ id: 'line-1', quantity: 1 }] },
    facts: ['Ceramic teapot'],
  },
  store_credit: {
    status: 'delivered',
    variants: ['teapot', 'mug-white'],
    text: (order: string) => `The teapot in order ${order} came cracked. I'd like store credit.`,
    action: { type: 'store_credit', amount: 3200 },
    facts: ['$32.00'],
  },
  return_for_credit: {
    status: 'delivered',
    variants: ['blanket-medium'],
    text: (order: string) => `I'd like to return the blanket in order ${order} for store credit.`,
    action: { type: 'start_return', amount: 8900, refundTo: 'store_credit' },
    facts: ['$89.00'],
  },
} as const;
export type ChangeName = keyof typeof CHANGES;
