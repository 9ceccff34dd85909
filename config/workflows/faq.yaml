# Questions are answered from the shop's articles, or not at all.
start: search

nodes:
  search:
    kind: search-articles
    next: quote

  quote:
    kind: quote-articles
