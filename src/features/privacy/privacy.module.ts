import { Module } from '@nestjs/common';
import { TicketsModule } from '../../tickets/tickets.module.js';
import { Eraser } from './eraser.js';
import { Forgetting } from './forgetting.js';
import { Retention } from './retention.js';

/** Retention, and erasure on request. */
@Module({ imports: [TicketsModule], providers: [Eraser, Forgetting, Retention] })
export class PrivacyModule {}
