import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { order } from '../../../connectors/shops/shop.js';
import { done, nodeKind } from '../../../graph/node.js';
import type { NodeContext, NodeKind } from '../../../graph/node.js';
import { ModelGateway } from '../../../harness/model/model-gateway.js';
import { ToolReader } from '../../../harness/tools/tool-reader.js';
import { ToolRegistry } from '../../../harness/tools/tool-registry.js';
import { recollections } from '../../../knowledge/customer-memory.js';
import { says } from '../../../languages/cues.js';
import { wordingsOf } from '../../../languages/wordings.js';
import { LoopRunner } from '../../../loop/loop-runner.js';
import { modelPlanner } from '../../../loop/strategies/model-planner.js';
import { planExecute } from '../../../loop/strategies/plan-execute.js';
import type { Planner, Progress } from '../../../loop/strategies/plan-execute.js';
import { customer, listedActions } from '../../../orders/customer.js';
import type { Customer } from '../../../orders/customer.js';
import { OrderTools } from '../../../orders/order-tools.js';
import { Database } from '../../../platform/database/database.js';
import { inEnglish } from '../../../sentences/sentences.js';
import { conversation } from '../../../tickets/conversation.js';
import { dataOf } from '../../call-failure.js';
import { claimCount } from '../../memory/earlier-claims.js';
import { MemoryTools } from '../../memory/memory-tools.js';
import { describeRecollection } from '../../memory/recollections.js';
import { messageForPrompt, promptOf } from '../../prompt-text.js';
import { reading } from '../../understand/reading.js';
import type { Reading } from '../../understand/reading.js';
import { findings, plainFinding } from '../finding.js';
import { history, historyTool } from './history-tool.js';

const FACTS_IN_SUMMARY = 3;

const judgement = z.strictObject({ severity: z.enum(['normal', 'high']), orderNumbers: z.array(z.string()) });
type Judgement = z.output<typeof judgement>;

const assessment = judgement.extend({ history: history.optional(), remembered: recollections.optional() });
type Assessment = z.output<typeof assessment>;

interface Complaint {
  readonly reading: Reading;
  readonly orderNumbers: string[];
}

@Injectable()
export class ComplaintNodes {
  readonly kinds: NodeKind[] = [
    nodeKind({
      name: 'investigate-complaint',
      reads: { conversation, reading, orderNumbers: z.array(z.string()) },
      writes: { assessment },
      retryable: true,
      run: async (input, context) => {
        if (!input.conversation.requester.verified) return done({ assessment: byWords(input) });
        // The colleague gets what is remembered, whether or not the planner asks for it.
        const [found, recalled] = await Promise.all([
          this.investigate(input, context),
          this.reader.read(this.memory.recall, { about: input.reading.text }, context),
        ]);
        return done({ assessment: { ...found, remembered: dataOf([recalled]) } });
      },
    }),

    nodeKind({
      name: 'acknowledge-complaint',
      reads: { reading, customer, assessment, listedActions: listedActions.optional() },
      writes: { complaintFindings: findings },
      retryable: true,
      run: (input, { release }) => {
        const finding = plainFinding('complaint', {
          statements: [wordingsOf(release).in(input.reading.language).say('complaint')],
          handOff: { reason: 'complaint', summary: summarise(input.assessment, input.customer, input.listedActions) },
        });
        return done({ complaintFindings: [finding] });
      },
    }),
  ];

  private readonly history;

  constructor(
    private readonly gateway: ModelGateway,
    private readonly loops: LoopRunner,
    private readonly registry: ToolRegistry,
    private readonly reader: ToolReader,
    private readonly shop: OrderTools,
    private readonly memory: MemoryTools,
    database: Database,
  ) {
    this.history = historyTool(database);
    registry.register(this.history);
  }

  /** The model plans where there is one, and rules where it is missing or fails. It can raise the severity, not lower it. */
  private async investigate(complaint: Complaint, context: NodeContext): Promise<Assessment> {
    const accept = ({ orderNumbers }: Judgement, progress: Progress) => {
      const seen = z.array(order).catch([]).parse(resultOf(progress, this.shop.findOrders.name));
      const known = [...complaint.orderNumbers, ...seen.map(({ number }) => number)];
      return [
        ...(progress.done.some(({ call }) => call.tool === this.history.name)
          ? []
          : [`Run ${this.history.name} first.`]),
        ...(orderNumbers.every((number) => known.includes(number)) ? [] : ['Name only orders that you were shown.']),
      ];
    };
    const planners = [
      ...(this.gateway.has('triage') ? [['complaint', this.byModel(complaint, context)] as const] : []),
      ['complaint-rules', this.byRules(complaint)] as const,
    ];

    const floor = byWords(complaint);
    for (const [name, planner] of planners) {
      const result = await this.loops.run({ name, strategy: planExecute(planner), accept }, context);
      if (result.kind === 'aborted') continue;
      const earlier = history.safeParse(resultOf(result.state.memory, this.history.name)).data;
      const high = [floor, result.output].some(({ severity }) => severity === 'high') || (earlier?.complaints ?? 0) > 0;
      const orderNumbers = [...new Set([...floor.orderNumbers, ...result.output.orderNumbers])];
      return { severity: high ? 'high' : 'normal', orderNumbers, history: earlier };
    }
    return floor;
  }

  private byModel(complaint: Complaint, { release }: NodeContext): Planner<Judgement> {
    return modelPlanner(
      { gateway: this.gateway, registry: this.registry },
      {
        tier: 'triage',
        purpose: 'complaint',
        instructions: promptOf(release, 'complaint'),
        goal: JSON.stringify({ message: messageForPrompt(complaint.reading), quotedOrders: complaint.orderNumbers }),
        tools: [this.history.name, this.memory.recall.name, this.shop.findOrders.name],
        output: judgement,
      },
    );
  }

  private byRules(complaint: Complaint): Planner<Judgement> {
    return (progress) =>
      progress.done.length === 0
        ? { kind: 'plan', steps: [{ tool: this.history.name, args: {} }], tokens: 0 }
        : { kind: 'finish', output: byWords(complaint), tokens: 0 };
  }
}

function byWords(complaint: Complaint): Judgement {
  const text = complaint.reading.text.toLowerCase();
  return {
    severity: says('complains', text) && says('upset', text) ? 'high' : 'normal',
    orderNumbers: complaint.orderNumbers,
  };
}

function resultOf(progress: Progress, tool: string): unknown {
  const result = progress.done.findLast((step) => step.call.tool === tool && step.result.kind === 'data')?.result;
  return result?.kind === 'data' ? result.data : undefined;
}

function summarise(
  { severity, orderNumbers, history: earlier, remembered = [] }: Assessment,
  known: Customer,
  listed?: readonly string[],
): string {
  const overview = [
    inEnglish('complaint', { severity }),
    ...(orderNumbers.length > 0 ? [inEnglish('concerns', { orders: orderNumbers.join(', ') })] : []),
    earlier
      ? inEnglish('history', {
          orders: known.orderCount,
          claims: claimCount(known, remembered, listed),
          tickets: earlier.otherTickets,
          complaints: earlier.complaints,
        })
      : inEnglish('no_history'),
  ];
  const lines = remembered
    .slice(0, FACTS_IN_SUMMARY)
    .map((event) => inEnglish('earlier', { said: describeRecollection(event) }));
  return [overview.join(' '), ...lines].join('\n');
}
