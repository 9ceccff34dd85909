import type { ActionKind } from '../action-kind.js';
import { swapped } from '../swap.js';

/** Has goods sent back, and a variant of the same product sent in their place. */
export const exchange: ActionKind = {
  type: 'exchange',
  title: { en: 'Exchange', zh: '换货' },
  icon: 'swap',
  wish: {
    name: 'exchange',
    means: 'another variant (size, colour and so on) of the same product, before or after it has shipped',
  },
  effect: { pays: 'on_return', uses: 'lines' },
  sendsGoods: true,
  urgency: 'routine',
  words: { about: /exchange|replace|return|换货|补发/i },
  propose: (occasion) =>
    occasion.units.some(({ line }) => line.intangible) ? { obstacle: 'nothing_to_return' } : swapped(occasion),
};
