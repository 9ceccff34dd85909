import type { Requester } from '../../connectors/helpdesks/helpdesk.js';
import type { Sql } from '../../platform/database/database.js';
import { refuse, type Refusal } from '../../platform/refusal.js';
import {
  digitsOf,
  distinct,
  identifiersOf,
  isSame,
  PHONE_ENDING,
  type Identifier,
  type IdentifierKind,
} from './identifiers.js';

/** A requester as one ticket has stored it. */
export interface Sighting {
  readonly ticketId: string;
  readonly requester: Requester;
}

export interface Found {
  readonly ticketIds: readonly string[];
  /** Further identifiers that are taken for the customer's. */
  readonly followed: readonly Identifier[];
  /** Those that stand beside the customer's but may be someone else's, and that have tickets which are not included. */
  readonly notFollowed: readonly (Identifier & { readonly tickets: number })[];
}

/** The tickets of the person with these identifiers. */
export async function findCustomer(sql: Sql, given: readonly Identifier[]): Promise<Found | Refusal> {
  const direct = await sightingsOf(sql, given);
  const beside = distinct(direct.flatMap(({ requester }) => identifiersOf(requester)));
  const others = beside.filter((identifier) => !given.some((one) => isSame(one, identifier)));
  return choose(given, [...direct, ...(await sightingsOf(sql, others))]);
}

/**
 * Any ticket that names a given identifier is the customer's. Another identifier is followed, by one step, only where
 * verified messages pair the two with each other and with nothing else: a household shares a phone, and a shop may
 * give all its guests one id.
 */
export function choose(given: readonly Identifier[], sightings: readonly Sighting[]): Found | Refusal {
  const verified = sightings.filter(({ requester }) => requester.verified);
  const naming = (wanted: Identifier, among: readonly Sighting[]) =>
    among.filter((sighting) => names(sighting, wanted));
  const valuesIn = (among: readonly Sighting[], kind?: IdentifierKind) =>
    distinct(
      among
        .flatMap(({ requester }) => identifiersOf(requester))
        .filter((identifier) => !kind || identifier.kind === kind),
    );

  for (const phone of given.filter(({ kind }) => kind === 'phone')) {
    const full = valuesIn(naming(phone, sightings), 'phone').filter(({ value }) => value.includes('+'));
    if (full.length > 1) {
      const numbers = full.map(({ value }) => value).join(' and ');
      return refuse('invalid', `That phone number fits ${numbers}. Give it with its country code.`);
    }
  }

  const isGiven = (identifier: Identifier) => given.some((one) => isSame(one, identifier));
  const direct = sightings.filter((sighting) => given.some((identifier) => names(sighting, identifier)));
  const ticketIds = direct.map(({ ticketId }) => ticketId);
  const followed: Identifier[] = [];
  const others = valuesIn(direct).filter((identifier) => !isGiven(identifier));
  for (const other of others) {
    const isOnlyPartner = (one: Identifier) => {
      const [ofOne, ofOther] = [
        valuesIn(naming(one, verified), other.kind),
        valuesIn(naming(other, verified), one.kind),
      ];
      return ofOne.length === 1 && isSame(ofOne[0]!, other) && ofOther.every(isGiven);
    };
    const partner = given.find(isOnlyPartner);
    if (!partner) continue;
    followed.push(other);
    // A message that names somebody else beside it is that person's.
    const own = naming(other, sightings).filter((sighting) => valuesIn([sighting], partner.kind).every(isGiven));
    ticketIds.push(...own.map(({ ticketId }) => ticketId));
  }

  const notFollowed = others.flatMap((other) => {
    const left = new Set(
      naming(other, sightings).flatMap(({ ticketId }) => (ticketIds.includes(ticketId) ? [] : ticketId)),
    );
    return left.size > 0 && !followed.includes(other) ? [{ ...other, tickets: left.size }] : [];
  });
  return { ticketIds: [...new Set(ticketIds)], followed, notFollowed };
}

const names = ({ requester }: Sighting, wanted: Identifier) =>
  identifiersOf(requester).some((identifier) => isSame(identifier, wanted));

/**
 * Runs are searched too, since a message's requester is replaced when the helpdesk changes it. The query only narrows
 * the search: what the database takes for a letter's other case depends on its locale, so only ASCII is compared there.
 */
async function sightingsOf(sql: Sql, wanted: readonly Identifier[]): Promise<Sighting[]> {
  if (wanted.length === 0) return [];
  const valuesOf = (kind: IdentifierKind) =>
    wanted.filter((identifier) => identifier.kind === kind).map(({ value }) => value);
  const rows = await sql.query<Sighting>(
    `select distinct ticket_id, requester from (
       select ticket_id::text, requester from messages
       union all select subject, scope->'principal'->'onBehalfOf' from runs) stored
     where lower(regexp_replace(requester->>'email', '[^!-~]', '', 'g') collate "C") = any($1)
       or right(regexp_replace(translate(requester->>'phone', '０１２３４５６７８９', '0123456789'), '[^0-9]', '', 'g'),
                ${PHONE_ENDING}) = any($2)
       or btrim(requester->>'customerId') = any($3)`,
    [
      valuesOf('email').map((email) => email.replace(/[^!-~]/g, '').toLowerCase()),
      valuesOf('phone').map((phone) => digitsOf(phone).slice(-PHONE_ENDING)),
      valuesOf('customerId'),
    ],
  );
  return rows.filter((row) => wanted.some((identifier) => names(row, identifier)));
}
