# One revision of a ticket, from the customer's words to a reply or a person.
start: intake
onFailure: hand-off

nodes:
  intake:
    graph: intake
    next:
      - { to: hand-off, when: 'reading.handOff != null' }
      - { to: finish, when: "reading.aside in ['thanks', 'spam'] && size(conversation.untold) == 0" }
      - { to: resolve }

  resolve:
    graph: resolve
    next:
      - { to: reply, when: 'size(plan.statements) > 0' }
      - { to: hand-off }

  reply:
    graph: reply
    next:
      # The judge finds that the plan does not fit the thread.
      - { to: intake, when: 'quality.readAgain', max: 1 }
      - { to: review }

  review:
    kind: review
    next:
      - { to: deliver, when: "decision.status == 'approved'" }
      - { to: hand-off }

  deliver:
    graph: deliver
    next:
      - { to: finish, when: 'plan.handOff == null' }
      - { to: hand-off }

  finish:
    kind: finish

  hand-off:
    kind: hand-off
