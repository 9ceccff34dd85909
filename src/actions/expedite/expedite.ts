import type { ActionKind } from '../action-kind.js';

/** Asks the shop to hurry an order. */
export const expedite: ActionKind = {
  type: 'expedite',
  title: { en: 'Expedite', zh: '加急' },
  icon: 'parcel',
  effect: {},
  urgency: 'pressing',
  propose: ({ offered }) => (offered ? {} : { obstacle: 'action_not_offered' }),
};
