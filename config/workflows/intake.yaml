# What the customer wants, and about which of their orders. A model is asked only when the rules are unsure,
# or cannot read the language.
start: read

nodes:
  read:
    kind: read
    next:
      - {
          to: triage,
          when: "!reading.sure || reading.handOff != null && reading.handOff.reason == 'unsupported_language'",
        }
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
