# Each intent has a branch that writes its own findings. One plan is made of them all.
start:
  parallel:
    - { to: refund, when: 'size(refundRequests) > 0' }
    - { to: logistics, when: 'size(logisticsRequests) > 0' }
    - { to: complaint, when: "'complaint' in reading.intents" }
    - { to: faq, when: 'size(reading.questions) > 0' }
  join: plan

nodes:
  refund: { graph: refund }
  logistics: { graph: logistics }
  complaint: { graph: complaint }
  faq: { graph: faq }
  plan: { kind: plan }
