import { z } from 'zod';
import type { ModelGateway } from '../../harness/model/model-gateway.js';
import { readArguments, readStructured } from '../../harness/model/structured-answer.js';
import type { ToolRegistry } from '../../harness/tools/tool-registry.js';
import { jsonSchemaOf } from '../../harness/tools/validation.js';
import { inWords } from './context.js';
import type { Planner, PlanStep } from './plan-execute.js';
import type { ToolTask } from './tool-calling.js';

/** A planner that asks a model. Each prompt is built afresh from the progress, and ends with the goal. */
export function modelPlanner<Output>(
  { gateway, registry }: { gateway: ModelGateway; registry: ToolRegistry },
  task: ToolTask<Output>,
): Planner<Output> {
  return async ({ done, problems }, context) => {
    const tools = registry.offered(task.tools, context.principal);
    const answerSchema = z.strictObject({
      // Strict output has no room for an object of any shape, so the arguments come as JSON text.
      steps: z.array(z.strictObject({ tool: z.enum(tools.map(({ name }) => name)), arguments: z.string() })),
      result: task.output.nullable(),
    });
    const catalogue = tools.map(({ name, description, input }) => ({
      name,
      description,
      arguments: jsonSchemaOf(input),
    }));
    const steps = done.map(({ call, result }) => {
      const tool = tools.find(({ name }) => name === call.tool);
      return `${call.tool} ${JSON.stringify(call.args)}: ${inWords(result, tool)}`;
    });
    const state = [
      ...steps,
      ...problems.map((problem) => `Your last answer was not accepted: ${problem}`),
      `The goal: ${task.goal}`,
    ];
    const messages = [
      { role: 'system', content: `${task.instructions}\nThe tools:\n${JSON.stringify(catalogue)}` },
      { role: 'user', content: state.join('\n\n') },
    ] as const;

    const answer = await gateway.chat(
      { tier: task.tier, purpose: task.purpose, messages, schema: jsonSchemaOf(answerSchema) },
      context,
    );
    if (answer.kind === 'error') return { kind: 'stop', reason: 'model_error', detail: answer.message, tokens: 0 };
    const { text, tokens } = answer.data;
    const read = readStructured(text, answerSchema);
    if (read.kind === 'error') return { kind: 'malformed', problem: read.message, tokens };

    const planned: PlanStep[] = [];
    for (const step of read.data.steps) {
      const args = readArguments(step.arguments);
      if (args.kind === 'error') return { kind: 'malformed', problem: `${step.tool}: ${args.message}`, tokens };
      planned.push({ tool: step.tool, args: args.data });
    }
    const [first, ...rest] = planned;
    if (first) return { kind: 'plan', steps: [first, ...rest], tokens };
    const output = read.data.result;
    return output === null
      ? { kind: 'malformed', problem: 'give steps, or a result', tokens }
      : { kind: 'finish', output, tokens };
  };
}
