/**
 * The part of `total` that falls on the units from `from` up to `to`, out of `whole`. This is the only way that money
 * is divided. It rounds the running total, so however the units are split up, the parts add up to `total` exactly.
 * Each part is a multiple of `step`, but for the last, if `total` is none.
 */
export function share(total: number, from: number, to: number, whole: number, step = 1): number {
  const upTo = (units: number) => {
    const exact = whole === 0 ? 0n : (BigInt(total) * BigInt(units)) / BigInt(whole);
    return units === whole ? exact : exact - (exact % BigInt(step));
  };
  return Number(upTo(to) - upTo(from));
}

export const sum = (amounts: readonly number[]): number => amounts.reduce((total, each) => total + each, 0);
