# A draft that scores too low is made again. After tickets.modelDrafts tries by the model, the template draft follows.
start: draft

nodes:
  draft:
    kind: draft
    next: quality

  quality:
    kind: quality
    next:
      - { to: end, when: 'quality.score >= 0.7' }
      - { to: draft, max: 3 }
      - { to: give-up }

  give-up:
    kind: no-draft
