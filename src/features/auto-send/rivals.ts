import { parse } from '@marcbachmann/cel-js';
import type { ASTNode } from '@marcbachmann/cel-js';

const TOPICS = ['whereabouts', 'refund status', 'nothing', 'action'] as const;
type Topic = (typeof TOPICS)[number];

/** The topic of each fact under `wants` that asks for no action. */
const TOPIC_OF: Readonly<Record<string, Topic>> = {
  tracking: 'whereabouts',
  delivery: 'whereabouts',
  refundStatus: 'refund status',
  nothing: 'nothing',
};

/** Whether two conditions may hold of one request. Only what they ask of `wants` can tell them apart. */
export function areRivals(one = 'true', other = 'true'): boolean {
  const trees = [one, other].map((condition) => parse(condition).ast);
  return TOPICS.some((topic) => trees.every((tree) => mayHold(tree, topic)));
}

function mayHold(node: ASTNode, topic: Topic): boolean {
  if (node.op === '&&') return node.args.every((side) => mayHold(side, topic));
  if (node.op === '||') return node.args.some((side) => mayHold(side, topic));
  if (node.op !== '.') return true;
  const [owner, fact] = node.args;
  return owner.op !== 'id' || owner.args !== 'wants' || (TOPIC_OF[fact] ?? 'action') === topic;
}
