# Questions are answered from the shop's articles, or not at all.
start: search

nodes:
  search:
    kind: search-articles
    next: search-again

  # By the model, if there is one, and only for the questions that the rules have left.
  search-again:
    kind: search-by-model
    next: quote

  quote:
    kind: quote-articles
