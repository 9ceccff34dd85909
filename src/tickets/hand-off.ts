import { z } from 'zod';

export const handOff = z.object({ reason: z.string(), summary: z.string() });
export type HandOff = z.output<typeof handOff>;
