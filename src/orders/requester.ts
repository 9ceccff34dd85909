import { requester } from '../connectors/helpdesks/helpdesk.js';
import type { Requester } from '../connectors/helpdesks/helpdesk.js';
import type { Scope } from '../platform/call-context.js';
import { identityOf } from './identity.js';

/** The role under which the workflow calls tools. */
export const WORKFLOW_ROLE = 'workflow';

/** Binds a ticket's calls to its requester, and has the requester's name masked. */
export function scopeOf(traceId: string, who: Requester): Scope {
  return {
    traceId,
    principal: { id: 'workflow', roles: [WORKFLOW_ROLE], onBehalfOf: who },
    maskTerms: [who.name, who.email].flatMap(nameTerms),
  };
}

export const requesterOf = ({ principal }: Scope): Requester => requester.parse(principal.onBehalfOf);

/** One key for a person across tickets. */
export function senderOf(who: Requester): string | null {
  const { email, customerId, phone } = identityOf(who);
  return email?.toLowerCase() || customerId || phone?.replace(/\D/g, '') || null;
}

/** A name whole, and each part of it. */
export function nameTerms(name = ''): string[] {
  return [...new Set([name.trim(), ...name.split(/[\s,"\\]+/)])].filter((term) => /^[^"\\\p{Cc}]+$/u.test(term));
}

/** The parts of an address that point at a door. A town or a country alone does not. */
export function addressTerms(address: unknown): string[] {
  if (typeof address === 'object' && address !== null) return Object.values(address).flatMap(addressTerms);
  const parts = typeof address === 'string' ? address.split(/[,，"\\\p{Cc}]/u).map((part) => part.trim()) : [];
  return parts.filter((part) => part.length > 5 && /\p{L}/u.test(part) && /\d|\p{sc=Han}/u.test(part));
}
