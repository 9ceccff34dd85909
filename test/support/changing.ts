import type { ReviewView } from '../../src/features/desk/views.js';
import { reading, ScriptedModel } from './scripted-model.js';
import { World } from './world.js';
import type { WorldOptions } from './world.js';

export const ELM_STREET = { line1: '4 Elm Street', city: 'Salem', region: 'OR', postalCode: '97301', country: 'US' };

/** The review that follows a correction. */
export async function corrected(world: World, review: ReviewView, route: string, body: object): Promise<ReviewView> {
  await world.decide(review, route, body).expect(200);
  return (await world.settled(review.ticketId)).review!;
}

/** A shop with every action and a small model. `reads` scripts the model's reading for so many runs. */
export async function readByModel(options: WorldOptions = {}) {
  const model = await ScriptedModel.start();
  const settings = { ...options.settings, models: { triage: model.settings.triage } };
  const world = await World.start({ fullShop: true, ...options, settings });
  const reads = (runs: number, ...requests: object[]) =>
    model.on('tools', ...Array.from({ length: runs }, () => reading({ language: 'en', requests })));
  return { world, model, reads };
}

/** A model's request to have the order's first line in another variant. */
export const exchanging = (order: { number: string }, quote: string, to: string) => ({
  wish: 'exchange',
  quote,
  order: order.number,
  scope: 'lines',
  lines: [{ line: 1, quantity: 1, to, quote }],
});
