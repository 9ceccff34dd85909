import { requester } from '../connectors/helpdesks/helpdesk.js';
import type { Requester } from '../connectors/helpdesks/helpdesk.js';
import { termOf } from '../harness/model/masking-terms.js';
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

const POSTCODE_BY_TOWN =
  /^(\d{5}) \p{L}+$|\b[A-Z]{2,3} (\d{4,5}(?:-\d{4})?)$|\b([A-Z]{1,2}\d[A-Z\d]? \d[A-Z][A-Z\d])$/u;

/** The parts of an address that point at a door. A town or a country alone does not. */
export function addressTerms(address: unknown): string[] {
  if (typeof address === 'object' && address !== null) return Object.values(address).flatMap(addressTerms);
  const parts = typeof address === 'string' ? address.split(/[,，"\\\p{Cc}]/u).map((part) => part.trim()) : [];
  return parts.flatMap((part, index) => {
    const postcode = index > 0 && POSTCODE_BY_TOWN.exec(part)?.slice(1).find(Boolean);
    if (postcode) return termOf('POSTCODE', postcode);
    const isStreet = part.length > 5 && /\p{L}/u.test(part) && /\d|\p{sc=Han}/u.test(part);
    return isStreet ? termOf('ADDRESS', part) : [];
  });
}
