import { blanker, type Blank } from './blanker.js';
import { mapStrings } from './json.js';

const LABEL = '[secret]';
const SECRET_NAME =
  /(secret|token|password|passphrase|authorization|cookie|(api|access|consumer|private|secret)[_-]?key)$|^(key|sig)$/i;
/** Such a value, as `ollama` or `password`, also stands in orders and messages by chance. */
const ORDINARY = /^(.{0,7}|[A-Z]?[a-z]{0,15}|[A-Z]{0,15}|\d{0,15})$/;

/** One list for the process, since the log and a plug-in's requests belong to no one connector. */
const kept = new Set<string>();
let blank: { readonly anywhere: Blank; readonly inComplaints: Blank } | undefined;

/** From now on this value is taken out of what other services say, and out of the log. */
export function keepSecret(value: string): string {
  if (!kept.has(value)) blank = undefined;
  kept.add(value);
  return value;
}

/** For a token that has long been replaced. */
export function forgetSecret(value: string): void {
  if (kept.delete(value)) blank = undefined;
}

/** For a test file that shares its process with earlier ones. */
export function forgetAllSecrets(): void {
  for (const value of kept) forgetSecret(value);
}

/** Keeps each value that is named like a secret, at any depth, and each such parameter of a URL. */
export function keepSecretsIn(settings: unknown): void {
  mapStrings(settings, (text, name) => {
    if (SECRET_NAME.test(name)) keepSecret(text);
    else for (const [key, value] of URL.parse(text)?.searchParams ?? []) if (SECRET_NAME.test(key)) keepSecret(value);
  });
}

export const withoutSecrets = <T>(value: T): T => mapStrings(value, blankers().anywhere) as T;

/** For the words of a refusal or an error, in which even an ordinary word that serves as a secret can be spared. */
export const complaintWithoutSecrets = (text: string): string => blankers().inComplaints(text);

function blankers() {
  if (blank) return blank;
  const of = (values: string[]) => blanker(values.map((value) => [LABEL, value]));
  const distinct = [...kept].filter((value) => !ORDINARY.test(value.replace(/^(Bearer|Token) +/i, '')));
  return (blank = { anywhere: of(distinct), inComplaints: of([...kept]) });
}
