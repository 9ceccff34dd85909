import type { Environment } from '../settings/settings-file.js';
import { SetupError } from '../setup-error.js';

export interface SpanTarget {
  readonly url: string;
  readonly protocol: 'http/protobuf' | 'http/json';
}

const OR_OFF = 'To run without spans, set OTEL_SDK_DISABLED=true.';

/** Where OpenTelemetry's standard variables say that spans go. Nothing, if they are off. This loads no SDK. */
export function spanTarget(environment: Environment): SpanTarget | undefined {
  const firstSet = (...names: string[]) =>
    names.map((name) => ({ name, value: environment[name]?.trim() ?? '' })).find(({ value }) => value !== '');
  const word = (name: string) => firstSet(name)?.value.toLowerCase();

  const endpoint = firstSet('OTEL_EXPORTER_OTLP_TRACES_ENDPOINT', 'OTEL_EXPORTER_OTLP_ENDPOINT');
  const exporter = word('OTEL_TRACES_EXPORTER') ?? 'otlp';
  if (!endpoint || word('OTEL_SDK_DISABLED') === 'true' || exporter === 'none') return undefined;
  if (exporter !== 'otlp') throw new SetupError(`OTEL_TRACES_EXPORTER must be otlp or none, not "${exporter}".`);

  const chosen = firstSet('OTEL_EXPORTER_OTLP_TRACES_PROTOCOL', 'OTEL_EXPORTER_OTLP_PROTOCOL');
  const protocol = chosen?.value.toLowerCase() ?? 'http/protobuf';
  if (protocol !== 'http/protobuf' && protocol !== 'http/json') {
    throw new SetupError(
      `${chosen?.name} is "${protocol}", which Deskhand does not support. ` +
        `Use http/protobuf or http/json, with the collector's HTTP port (usually 4318). ${OR_OFF}`,
    );
  }

  // The SDK would fall back to localhost. The value is not shown, since a URL can hold a password.
  const url = URL.canParse(endpoint.value) ? new URL(endpoint.value) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new SetupError(`${endpoint.name} must be an http or https URL, such as http://collector:4318. ${OR_OFF}`);
  }
  if (endpoint.name === 'OTEL_EXPORTER_OTLP_ENDPOINT') url.pathname = url.pathname.replace(/\/?$/, '/v1/traces');
  return { url: url.href, protocol };
}
