# The reply goes out only when the shop has accepted every action.
start: act

nodes:
  act:
    kind: act
    next: send

  send:
    kind: send
