# Cancellations, refunds and returns.
start: read-orders

nodes:
  read-orders:
    kind: read-orders
    reads: { requests: refundRequests }
    writes: { records: refundRecords }
    next: decide

  decide:
    kind: apply-policy
    reads: { requests: refundRequests, records: refundRecords }
    writes: { findings: refundFindings }
