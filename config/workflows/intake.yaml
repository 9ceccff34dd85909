# What the customer wants, and about which of their orders. A model is asked only when the rules are unsure,
# or cannot read the language.
start: read

nodes:
  read:
    kind: read
    next:
      - { to: find-orders, when: "reading.sure && reading.language in ['en', 'zh']" }
      - { to: triage }

  triage:
    kind: triage
    next: find-orders

  find-orders:
    kind: find-orders
