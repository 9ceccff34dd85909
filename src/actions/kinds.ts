import { z } from 'zod';
import { claimsOn, paysNow } from '../orders/claims.js';
import type { Books } from '../orders/claims.js';
import type { EffectOf } from '../orders/order-action.js';
import type { ActionKind } from './action-kind.js';
import { callTool } from './call-tool/call-tool.js';
import { cancelOrder } from './cancel-order/cancel-order.js';
import { expedite } from './expedite/expedite.js';
import { refund } from './refund/refund.js';
import { startReturn } from './start-return/start-return.js';

/** The actions that a shop's connector may carry out, and a rule of the policy may name. */
export const ACTION_KINDS: readonly ActionKind[] = [cancelOrder, refund, startReturn, expedite];
export const ALL_KINDS = [...ACTION_KINDS, callTool];

export const actionType = z.enum(ACTION_KINDS.map(({ type }) => type));

const BY_TYPE = new Map(ALL_KINDS.map((kind) => [kind.type, kind]));

/** Nothing, for any other action that a shop records. */
export const kindOf = (type: string): ActionKind | undefined => BY_TYPE.get(type);
export const effectOf: EffectOf = (type) => kindOf(type)?.effect ?? {};
export const movesMoney = ({ type }: { type: string }): boolean => paysNow(effectOf(type));

export const PAYING_TYPES_IN_SQL = ACTION_KINDS.filter(movesMoney)
  .map(({ type }) => `'${type}'`)
  .join();

/** An order's record, with what counts against it. */
export const withClaims = <Known extends Omit<Books, 'claims'>>(record: Known): Known & Books => ({
  ...record,
  claims: claimsOn(record, effectOf),
});

/** For the API: any action's type, and the arguments that only some have. */
export const ANY_ACTION = {
  ...z
    .object(Object.fromEntries(ALL_KINDS.flatMap((kind) => Object.entries<z.ZodType>({ ...kind.arguments }))))
    .partial().shape,
  type: z.enum(ALL_KINDS.map(({ type }) => type)),
};
