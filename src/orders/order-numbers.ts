/** An order number that was given by itself, as it is compared. */
export const asQuoted = (number: string): string => number.replace(/^#/, '').toUpperCase();

/** The same for `a1001`, `A-1001` and `#A-1001`. */
export const canonical = (number: string): string => number.toUpperCase().replace(/[^A-Z\d]/g, '');

/** Whether a number could be of the same series as another, if need be with a digit too many or too few. */
export function resembles(number: string, other: string): boolean {
  const [a, b] = [canonical(number), canonical(other)];
  const shape = (text: string) => text.replace(/[A-Z]/g, 'A').replace(/\d/g, '0');
  const letters = (text: string) => text.replace(/\d/g, '');
  const isMobile = /^1[3-9]\d{9}$/.test(a);
  const slip = letters(a) === letters(b) && Math.abs(a.length - b.length) === 1 && a.length > 3 && !isMobile;
  return shape(a) === shape(b) || slip;
}
