import { Injectable } from '@nestjs/common';
import { Journal } from '../platform/journal/journal.js';
import { Metrics } from '../platform/telemetry/metrics.js';

@Injectable()
export class GraphMetrics {
  constructor(journal: Journal, metrics: Metrics) {
    const started = metrics.counter('graph_runs_started_total', 'Runs started.', ['workflow']);
    const rested = metrics.counter('graph_runs_rested_total', 'Runs that paused or ended.', ['status']);
    const nodes = metrics.counter('graph_nodes_total', 'Nodes run, by outcome.', ['node', 'outcome']);
    const seconds = metrics.seconds('graph_node_seconds', 'Time a node took.', ['node']);

    journal.listen(({ name, data }) => {
      const node = String(data.node);
      if (name === 'run.started') started.inc({ workflow: String(data.workflow) });
      if (name === 'run.rested') rested.inc({ status: String(data.status) });
      if (name === 'node.retrying') nodes.inc({ node, outcome: 'retry' });
      if (name !== 'node.finished') return;
      nodes.inc({ node, outcome: String(data.outcome) });
      seconds.observe({ node }, Number(data.ms) / 1000);
    });
  }
}
