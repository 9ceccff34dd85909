# What the customer wants, and about which of their orders. The rules read first, and their reading stands
# if there is no model or it fails.
start: read

nodes:
  read:
    kind: read
    next:
      - { to: triage, when: 'hasModel' }
      - &corrected { to: correct, when: 'size(conversation.corrections) > 0' }
      - { to: find-orders }

  triage:
    kind: triage
    next:
      - *corrected
      - { to: find-orders }

  correct:
    kind: correct
    next: find-orders

  find-orders:
    kind: find-orders
