import { Inject, Injectable, Optional } from '@nestjs/common';
import { z } from 'zod';
import { done, nodeKind } from '../../../graph/node.js';
import type { NodeContext, Outcome, Release } from '../../../graph/node.js';
import { ModelGateway } from '../../../harness/model/model-gateway.js';
import { estimateTokens } from '../../../harness/model/tokens.js';
import type { CodedError } from '../../../harness/result.js';
import { ToolRegistry } from '../../../harness/tools/tool-registry.js';
import { hasTemplates, wordingsOf } from '../../../languages/wordings.js';
import { LOOP_SETTINGS } from '../../../loop/limits.js';
import type { Limits as LoopLimits } from '../../../loop/limits.js';
import { LoopRunner } from '../../../loop/loop-runner.js';
import { toolCalling } from '../../../loop/strategies/tool-calling.js';
import { oncePer } from '../../../platform/once-per.js';
import { inEnglish } from '../../../sentences/sentences.js';
import { conversation } from '../../../tickets/conversation.js';
import type { Conversation } from '../../../tickets/conversation.js';
import { callFailure } from '../../call-failure.js';
import { alsoMasking, promptOf } from '../../prompt-text.js';
import { modelReading, WISHES } from '../model-reading.js';
import type { ModelReading } from '../model-reading.js';
import { reading, withCodeAnswered } from '../reading.js';
import type { Reading } from '../reading.js';
import { foreign } from '../rules/read-conversation.js';
import { readingOf, verifyReading } from '../verify/verify-reading.js';
import type { Verified } from '../verify/verify-reading.js';
import { openingOf, threadOf } from './opening.js';
import { RecordFinder } from './records.js';

/** A search or two, the reading, and its repair. */
const MOST_STEPS = 5;
const TOOL_TOKENS = 1500;

interface Input {
  readonly conversation: Conversation;
  readonly reading: Reading;
  readonly misfit?: string;
}

/** Has the small model read a ticket against the records, and code verify what it read. */
@Injectable()
export class ModelReader {
  readonly kind = nodeKind({
    name: 'triage',
    reads: { conversation, reading, misfit: z.string().optional() },
    writes: { reading, triageFault: z.string().optional() },
    retryable: true,
    run: (input, context) => this.run(input, context),
  });

  constructor(
    private readonly gateway: ModelGateway,
    private readonly registry: ToolRegistry,
    private readonly loops: LoopRunner,
    @Inject(LOOP_SETTINGS) private readonly limits: LoopLimits,
    @Optional() private readonly finder?: RecordFinder,
  ) {}

  get isAvailable(): boolean {
    return this.gateway.has('triage');
  }

  /** What the rules have read stands wherever the model is missing or fails, and so does any escalation of theirs. */
  private async run(ticket: Input, context: NodeContext): Promise<Outcome<{ reading: Reading; triageFault?: string }>> {
    const byRules = ticket.reading;
    const decided = byRules.handOff !== null && byRules.handOff.reason !== 'unsupported_language';
    if (decided || !this.isAvailable) return done({ reading: byRules });

    const gathered = (await this.finder?.gather(ticket, context)) ?? NO_RECORDS;
    if ('code' in gathered) return callFailure(gathered);
    const read = await this.read(ticket, gathered, context);
    if (typeof read === 'string')
      return done({ reading: byRules, triageFault: inEnglish('model_did_not_read', { cause: read }) });

    // It takes the large model to answer in a language with no templates.
    const canAnswer = hasTemplates(context.release, read.language) || this.gateway.has('draft') || read.aside !== null;
    const handOff = read.handOff ?? (canAnswer ? null : foreign(read.language));
    return done({ reading: withCodeAnswered({ ...read, handOff }, ticket.conversation) });
  }

  /** The reading, or why there is none. */
  private async read(ticket: Input, { records, grounds }: Gathered, context: NodeContext): Promise<Reading | string> {
    const instructions = instructionsOf(context.release);
    const room = this.gateway.roomOf('triage') - estimateTokens(instructions) - TOOL_TOKENS;
    const today = context.now().toISOString().slice(0, 10);
    const situation = { ...ticket, records, orderCount: grounds.orders.length, today, objection: ticket.misfit };
    const { text: goal, shown } = openingOf(situation, room);
    const tools = this.finder?.toolsFor(shown.orders.length < grounds.orders.length) ?? [];
    const strategy = toolCalling(
      { gateway: this.gateway, registry: this.registry },
      {
        tier: 'triage',
        purpose: 'triage',
        instructions,
        goal,
        tools,
        output: modelReading,
        anchor: 'to read the ticket.',
      },
    );

    const theirs = threadOf(ticket.conversation).filter(({ from }) => from === 'customer');
    const wordsOf = (entries: typeof theirs) => entries.map(({ subject, text }) => subject ?? text!);
    const words = { texts: wordsOf(theirs), open: wordsOf(theirs.filter(({ open }) => open)) };
    const { verified } = ticket.conversation.requester;
    const tries: Verified[] = [];
    const accept = async (given: ModelReading) => {
      tries.push(await verifyReading(given, ticket.reading, { ...grounds, ...words, verified }));
      return tries.length === 1 ? tries[0]!.problems : [];
    };

    const personal = [...new Set(records.orders.flatMap((order) => order.personal ?? []))];
    const steps = Math.min(this.limits.steps, MOST_STEPS);
    // Each step sends the opening again, which the budget for what the loop adds is not meant to cover.
    const limits = { steps, tokens: this.limits.tokens + steps * estimateTokens(instructions + goal) };
    const result = await this.loops.run({ name: 'triage', strategy, accept, limits }, alsoMasking(context, personal));
    const sound = readingOf(tries, ticket.reading);
    if (sound) return { ...sound, personal, continues: Boolean(ticket.conversation.earlier?.messages.length) };
    return result.kind === 'aborted' ? (result.detail ?? result.reason) : 'it quoted words that are not in the ticket';
  }
}

type Gathered = Exclude<Awaited<ReturnType<RecordFinder['gather']>>, CodedError>;

const none = () => Promise.resolve(undefined);
/** For a process that has no shop and no articles. */
const NO_RECORDS: Gathered = {
  records: { orders: [], products: [], passages: [] },
  grounds: { orders: [], notLookedUp: new Set(), productOf: none, product: none, passage: none },
};

const instructionsOf = oncePer((release: Release) =>
  promptOf(release, 'understand')
    .replace('{{wishes}}', () =>
      Object.entries(WISHES)
        .map(([name, means]) => `- \`${name}\`: ${means}`)
        .join('\n'),
    )
    .replace('{{languages}}', () => [...wordingsOf(release).all.keys()].join(', ')),
);
