import type { ExplanationView } from '../../src/features/trace/explanation.js';
import { TOKEN, type World } from './world.js';

/** One for each run of a ticket, the oldest first. */
export async function explanationsOf(world: World, ticketId: string, token = TOKEN): Promise<ExplanationView[]> {
  const get = async (route: string) => (await world.http.get(route).auth(token, { type: 'bearer' }).expect(200)).body;
  const events: { name: string; runId: string }[] = (await get(`/v1/tickets/${ticketId}/trace`)).events;
  const runs = events.filter(({ name }) => name === 'run.started');
  return Promise.all(runs.map(({ runId }) => get(`/v1/runs/${runId}/explanation`)));
}
