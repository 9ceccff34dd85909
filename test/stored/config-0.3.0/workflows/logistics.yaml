# Where an order is, and what to do when it is late.
start: read-orders

nodes:
  read-orders:
    kind: read-orders
    reads: { requests: logisticsRequests }
    writes: { records: logisticsRecords }
    next: decide

  decide:
    kind: apply-policy
    reads: { requests: logisticsRequests, records: logisticsRecords }
    writes: { findings: logisticsFindings }
