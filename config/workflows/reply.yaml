# A draft that scores too low is made again. After tickets.modelDrafts tries by the model, the template draft follows.
start: draft

nodes:
  draft:
    kind: draft
    next: quality

  quality:
    kind: quality
    next:
      # No wording mends a plan that does not fit the thread.
      - { to: end, when: 'quality.score >= 0.7 || quality.readAgain' }
      - { to: draft, max: 3 }
      - { to: give-up }

  give-up:
    kind: no-draft
