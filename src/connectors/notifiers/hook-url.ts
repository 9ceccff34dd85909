import { ok, warning, type Check } from '../check.js';
import { isCleartext } from '../http.js';

/** Whether `url` is as its receiver gives it out. A relay in between is allowed, so a difference is only a warning. */
export function inspectUrl(url: string, usual?: { pattern: RegExp; shown: string }): Check[] {
  const address = new URL(url);
  if (isCleartext(address)) {
    return [warning('Its url is plain http, so it can be read on the way.', 'Use an https URL.')];
  }
  if (usual && !usual.pattern.test(address.href)) {
    return [warning(`Its url is not of the form ${usual.shown}`, 'Copy the whole URL again, unless this is a relay.')];
  }
  return [ok('Its settings are well formed.')];
}
