import { isRecord } from '../../../platform/json.js';

/** The part of an answer at a path such as `data.0.risk` or `data[0].risk`. A negative index counts from the end. */
export function picked(json: unknown, path?: string): unknown {
  const steps =
    path
      ?.replace(/^\[(-?\d+)]/, '$1')
      .replaceAll(/\[(-?\d+)]/g, '.$1')
      .split('.') ?? [];
  return steps.reduce(partOf, json);
}

function partOf(whole: unknown, step: string): unknown {
  if (Array.isArray(whole)) return /^-?\d+$/.test(step) ? whole.at(Number(step)) : undefined;
  return isRecord(whole) && Object.hasOwn(whole, step) ? whole[step] : undefined;
}
