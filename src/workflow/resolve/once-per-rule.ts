import { digest } from '../../platform/json.js';
import { inEnglish } from '../../sentences/sentences.js';
import type { Finding } from './finding.js';

/** A rule calls its tool once for an order. Where two of its findings would call it differently, a person takes over. */
export function oncePerRule(all: readonly Finding[]): Finding[] {
  return all.map((finding) => {
    const { action, rule, orderId } = finding;
    const first = all.find((other) => other.action?.tool && other.rule === rule && other.orderId === orderId);
    if (!action?.tool || first === finding) return finding;
    if (digest(first?.action?.arguments) === digest(action.arguments)) return { ...finding, action: null };
    const summary = inEnglish('tool_twice', { order: action.orderNumber, rule, tool: action.tool });
    return { ...finding, action: null, statements: [], handOff: { reason: 'further_claim', summary } };
  });
}
