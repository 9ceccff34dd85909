import { address } from '../../connectors/shops/shop.js';
import type { Address } from '../../connectors/shops/shop.js';
import { completeAddress } from '../../orders/addresses.js';
import { inEnglish } from '../../sentences/sentences.js';
import type { ActionKind } from '../action-kind.js';
import { byHandUnless, tooLateToChange } from '../payback.js';

/** Has an order of which nothing has left go elsewhere. */
export const changeAddress: ActionKind<{ address: Address }> = {
  type: 'change_address',
  title: { en: 'Change address', zh: '修改地址' },
  icon: 'pin',
  arguments: { address },
  wish: { name: 'address', means: 'an order is to go to another address, or its address needs correcting' },
  effect: {},
  needsProof: true,
  urgency: 'racing',
  words: { about: /address|地址/i },
  propose({ books, request, offered }) {
    const to = completeAddress(request.address, books.order.shippingAddress);
    if (!to) return { obstacle: 'not_understood', why: inEnglish('address_incomplete') };
    return tooLateToChange(books) ?? { address: to, ...byHandUnless(offered) };
  },
};
