# A complaint is acknowledged, and then goes to an owner with the customer's history.
start: history

nodes:
  history:
    kind: read-history
    next: assess

  assess:
    kind: assess-complaint
