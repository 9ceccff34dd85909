import { Injectable } from '@nestjs/common';
import { Counter, Gauge, Histogram, Registry } from 'prom-client';

const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3.5, 5, 10, 30, 60];

/** This process's Prometheus metrics. Labels must come from a bounded set. */
@Injectable()
export class Metrics {
  readonly registry = new Registry();

  counter<Label extends string>(name: string, help: string, labelNames: Label[]): Counter<Label> {
    return new Counter({ name: `deskhand_${name}`, help, labelNames, registers: [this.registry] });
  }

  seconds<Label extends string>(name: string, help: string, labelNames: Label[]): Histogram<Label> {
    return new Histogram({ name: `deskhand_${name}`, help, labelNames, buckets: SECONDS, registers: [this.registry] });
  }

  /** A gauge that is read at each scrape. It is NaN when it cannot be read, and the scrape goes on. */
  gauge(name: string, help: string, read: () => Promise<number>): Gauge {
    return new Gauge({
      name: `deskhand_${name}`,
      help,
      registers: [this.registry],
      async collect() {
        this.set(await read().catch(() => NaN));
      },
    });
  }
}
