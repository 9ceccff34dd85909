import { z } from 'zod';
import { claimsOn, paysNow } from '../orders/claims.js';
import type { Books } from '../orders/claims.js';
import type { Effect, EffectOf } from '../orders/order-action.js';
import type { ActionKind } from './action-kind.js';
import { callTool } from './call-tool/call-tool.js';
import { cancelOrder } from './cancel-order/cancel-order.js';
import { changeAddress } from './change-address/change-address.js';
import { changeVariant } from './change-variant/change-variant.js';
import { exchange } from './exchange/exchange.js';
import { expedite } from './expedite/expedite.js';
import { refund } from './refund/refund.js';
import { removeLines } from './remove-lines/remove-lines.js';
import { replace } from './replace/replace.js';
import { startReturn } from './start-return/start-return.js';
import { storeCredit } from './store-credit/store-credit.js';

/** The actions that a connector may carry out, and a rule may name. */
export const ACTION_KINDS: readonly ActionKind[] = [
  changeAddress,
  changeVariant,
  removeLines,
  cancelOrder,
  refund,
  storeCredit,
  startReturn,
  exchange,
  replace,
  expedite,
];
export const ALL_KINDS = [...ACTION_KINDS, callTool];

export const actionType = z.enum(ACTION_KINDS.map(({ type }) => type));

const BY_TYPE = new Map(ALL_KINDS.map((kind) => [kind.type, kind]));

/** Nothing, for any other action that a shop records. */
export const kindOf = (type: string): ActionKind | undefined => BY_TYPE.get(type);
export const effectOf: EffectOf = (type) => kindOf(type)?.effect ?? {};
export const movesMoney = ({ type }: { type: string }): boolean => paysNow(effectOf(type));

/** The types that pay in one of these ways, as a list in SQL. */
export const typesPaying = (...ways: Effect['pays'][]): string =>
  ACTION_KINDS.flatMap(({ type, effect }) => (ways.includes(effect.pays) ? [`'${type}'`] : [])).join();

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
