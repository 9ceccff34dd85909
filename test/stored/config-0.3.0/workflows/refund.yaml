# Cancellations, refunds and returns.
start: read-orders

nodes:
  read-orders:
    kind: read-orders
    reads: { requests: refundRequests }
    writes: { records: refundRecords }
    next: recall

  recall:
    kind: recall-actions
    writes: { remembered: refundMemory }
    next: decide

  decide:
    kind: apply-policy
    reads: { requests: refundRequests, records: refundRecords, remembered: refundMemory }
    writes: { findings: refundFindings }
