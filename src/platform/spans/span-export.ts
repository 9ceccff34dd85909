import { OTLPTraceExporter as JsonExporter } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufExporter } from '@opentelemetry/exporter-trace-otlp-proto';
import {
  defaultResource,
  detectResources,
  envDetector,
  resourceFromAttributes,
  serviceInstanceIdDetector,
} from '@opentelemetry/resources';
import {
  BasicTracerProvider,
  BatchSpanProcessor,
  RandomIdGenerator,
  type SpanExporter,
} from '@opentelemetry/sdk-trace-base';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Journal } from '../journal/journal.js';
import { VERSION } from '../package-root.js';
import type { Log } from '../telemetry/log.js';
import { SCHEMA_URL } from './span-attributes.js';
import type { SpanTarget } from './span-target.js';
import { SpanTree } from './span-tree.js';

const FLUSH_WITHIN_MS = 2000;

export interface SpanExport {
  /** Sends what is waiting, and gives up on a collector that does not take it in time. Never rejects. */
  readonly close: () => Promise<void>;
}

/**
 * Sends the journal's events as spans, from a bounded queue that nothing waits for. The SDK reads its other variables
 * (headers, certificates, sampler, batching) from the process's environment. Nothing is registered globally.
 */
export function exportSpans(journal: Journal, { url, protocol }: SpanTarget, log: Log): SpanExport {
  const exporter = protocol === 'http/json' ? new JsonExporter({ url }) : new ProtobufExporter({ url });
  // The SDK has no other way to give a span without a parent a trace id that exists already.
  let traceId = '';
  const provider = new BasicTracerProvider({
    idGenerator: { generateTraceId: () => traceId, generateSpanId: new RandomIdGenerator().generateSpanId },
    resource: defaultResource()
      .merge(resourceFromAttributes({ 'service.name': 'deskhand', 'service.version': VERSION }))
      .merge(detectResources({ detectors: [serviceInstanceIdDetector, envDetector] })),
    spanProcessors: [new BatchSpanProcessor(reporting(exporter, log))],
  });
  const tree = new SpanTree(provider.getTracer('deskhand', VERSION, { schemaUrl: SCHEMA_URL }));
  journal.listen((event) => {
    traceId = event.traceId;
    try {
      tree.hear(event);
    } catch (error) {
      log.error('An event could not be made a span', error, { traceId });
    }
  });
  log.info(`Sending spans to ${new URL(url).origin} as ${protocol}`);

  return {
    async close() {
      // `reporting` has told of a failure.
      const flushed = provider.shutdown().catch(() => {});
      const late = await Promise.race([flushed, sleep(FLUSH_WITHIN_MS, true, { ref: false })]);
      if (late) log.warn('The collector did not take the last spans in time, so they are dropped');
    },
  };
}

/** Logs once when exports begin to fail, and once when they work again. The SDK itself is silent. */
function reporting(exporter: SpanExporter, log: Log): SpanExporter {
  let failing = false;
  return {
    export: (spans, done) =>
      exporter.export(spans, (result) => {
        // An error with a code, such as an HTTP status, may have the collector's words as its message.
        const error: (Error & { code?: string | number }) | undefined = result.error;
        if (error && !failing) log.warn(`Spans are being dropped: the export failed (${error.code ?? error.message})`);
        if (!error && failing) log.info('Spans reach the collector again');
        failing = error !== undefined;
        done(result);
      }),
    shutdown: () => exporter.shutdown(),
  };
}
