# A complaint is acknowledged, and then goes to an owner with the customer's history.
start: investigate

nodes:
  investigate:
    kind: investigate-complaint
    next: acknowledge

  acknowledge:
    kind: acknowledge-complaint
