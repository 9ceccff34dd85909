import { Module } from '@nestjs/common';
import { HarnessModule } from '../harness/harness.module.js';
import { LoopMetrics } from './loop-metrics.js';
import { LoopRunner } from './loop-runner.js';

/** Repeats within a budget: one runner, and strategies that decide its steps. */
@Module({ imports: [HarnessModule], providers: [LoopRunner, LoopMetrics], exports: [LoopRunner] })
export class LoopModule {}
