import { refuse, type Refusal } from '../platform/refusal.js';
import { inEnglish } from '../sentences/sentences.js';

/** What the audit trail calls actors that are not accounts. The others have a colon, which no name can. */
export const ADMIN_TOKEN_NAME = 'admin-token';
export const COMMAND_LINE = 'command-line';
const TOKEN = 'token:';
export const tokenActor = (name: string): string => TOKEN + name;

/** Nothing, for an actor that is no token. */
export function tokenNameOf(actor: string): string | undefined {
  if (actor === ADMIN_TOKEN_NAME) return actor;
  return actor.startsWith(TOKEN) ? actor.slice(TOKEN.length) : undefined;
}
const RESERVED = [ADMIN_TOKEN_NAME, COMMAND_LINE, 'workflow'];

export const normalName = (typed: string): string => typed.normalize('NFKC').trim().toLowerCase();

/** Many scripts write vowels as marks, and part a name with a dot, a tsheg or a geresh. */
const NAME = /^[\p{L}\p{N}](?:[\p{L}\p{M}\p{N}._@+'’·・་׳-]|\p{Join_Control}){0,63}$/u;
/** Persian and the Indic scripts need joiners. Any other unseen character would only let two names look alike. */
const JOINERS = /(?<=[\p{sc=Arabic}\p{Mn}])\p{Join_Control}(?=\P{sc=Latin})/gu;
const UNSEEN = /\p{Default_Ignorable_Code_Point}/u;

export function nameProblem(name: string): Refusal | undefined {
  if (RESERVED.includes(name)) return refuse('invalid', inEnglish('name_reserved', { name }));
  if (NAME.test(name) && !UNSEEN.test(name.replace(JOINERS, ''))) return undefined;
  return refuse('invalid', inEnglish('name_malformed'));
}
