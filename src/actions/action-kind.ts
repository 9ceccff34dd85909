import type { z } from 'zod';
import type { Books, Claim } from '../orders/claims.js';
import type { Effect } from '../orders/order-action.js';
import type { Units } from '../orders/prices.js';
import type { ProposedAction } from '../tickets/action.js';
import type { Request } from '../tickets/request.js';
import type { Urgency } from '../tickets/ticket.js';

/** A verified customer's request about lines of their own order, on which a rule of the policy calls for an action. */
export interface Occasion {
  readonly books: Books;
  /** What was asked about, and has had no remedy. */
  readonly units: readonly Units[];
  /** What the same reply already proposes for the order. */
  readonly beside: readonly (Effect & Pick<Claim, 'lines'> & Pick<Offer, 'fee'>)[];
  /** Whether the shop's connector can do it. */
  readonly offered: boolean;
  readonly rule: string;
  readonly request: Pick<Request, 'wishes' | 'problem' | 'address'>;
  readonly terms: Terms;
  /** Where the rule calls a tool of the shop's own. */
  readonly call?: OwnCall;
}

/** What the policy's limits come to for these units. */
export interface Terms {
  /** For a return with nothing wrong, in minor units. */
  readonly returnFee: number;
  readonly restockingPercent: number;
  readonly creditBonusPercent: number;
  /** Whether the shop's connector can pay in credit. */
  readonly offersCredit: boolean;
}

export interface OwnCall {
  readonly tool: string;
  /** Whether it makes up for the lines, as it does when the customer asked for something to be done about them. */
  readonly isForLines: boolean;
  /** The arguments as the tool takes them and what the call pays, or why it cannot be made. */
  readonly evaluated: { readonly arguments: Record<string, unknown>; readonly pays: number } | string;
}

/** Why an action cannot be proposed. A person takes over, for that reason. */
export interface Obstacle {
  readonly obstacle: string;
  readonly why?: string;
}

/** An action's arguments, but for its order. */
export type Offer = Omit<ProposedAction, 'type' | 'orderId' | 'orderNumber'>;

/** All that is particular to one kind of action. Its sentence is the template of the same name. */
export interface ActionKind<Own = object> {
  readonly type: string;
  /** For the dashboard. */
  readonly title: { readonly en: string; readonly zh: string };
  readonly icon: 'money' | 'stop' | 'back' | 'parcel' | 'tool' | 'swap' | 'pin';
  /** Beside the order, the lines and the amount. The shop is sent them as they are. */
  readonly arguments?: { readonly [Name in keyof Own]-?: z.ZodType<Own[Name]> };
  /** The wish that asks for it, and what that means, for a model. */
  readonly wish?: { readonly name: string; readonly means: string };
  readonly effect: Effect;
  /** Whether it sends goods elsewhere, which mail that may be forged must not bring about. */
  readonly needsProof?: boolean;
  /** Whether it sends goods to the address that the order has. */
  readonly sendsGoods?: boolean;
  readonly urgency: Urgency;
  /** In a reviewer's edit: the words that speak of it, and those that may announce it, if they are fewer. */
  readonly words?: { readonly about: RegExp; readonly announcing?: RegExp };
  /** These checks hold whatever the policy says. */
  propose(occasion: Occasion): (Offer & Own) | Obstacle;
}
