import 'reflect-metadata';
import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.SEED ?? 20_261_231), numRuns: 200 });
