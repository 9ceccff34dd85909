/**
 * The cycles among the entries of any one directory. A child folder counts as one thing, whatever is inside it, so
 * `a/x → b/y` and `b/z → a/w` are a cycle although no file reaches itself.
 *
 * @param {{from: string, to: string}[]} imports paths with forward slashes
 * @returns {{entries: string[], imports: {from: string, to: string}[]}[]} `entries` ends where it starts; `imports`
 * are those of the cycle's thinnest link, which is usually the one to remove
 */
export function folderCycles(imports) {
  const links = new Map();
  for (const edge of imports) {
    const [from, to] = siblings(edge.from, edge.to);
    if (from === to) continue;
    if (!links.has(from)) links.set(from, new Map());
    links.get(from).set(to, [...(links.get(from).get(to) ?? []), edge]);
  }

  const cycles = [];
  for (const start of [...links.keys()].toSorted((a, b) => a.localeCompare(b))) {
    for (let entries; (entries = shortestCycle(links, start));) {
      const [thinnest] = entries
        .slice(1)
        .map((to, index) => ({ from: entries[index], to, imports: links.get(entries[index]).get(to) }))
        .toSorted((one, other) => one.imports.length - other.imports.length);
      cycles.push({ entries, imports: thinnest.imports });
      links.get(thinnest.from).delete(thinnest.to);
    }
  }
  return cycles;
}

/** The entries that hold two files, in the deepest directory that holds both. */
function siblings(...paths) {
  const [one, other] = paths.map((path) => path.split('/'));
  const depth = one.findIndex((name, index) => name !== other[index]) + 1;
  return [one, other].map((names) => names.slice(0, depth).join('/'));
}

function shortestCycle(links, start) {
  const paths = new Map([[start, [start]]]);
  for (const [entry, path] of paths) {
    for (const next of links.get(entry)?.keys() ?? []) {
      if (next === start) return [...path, start];
      if (!paths.has(next)) paths.set(next, [...path, next]);
    }
  }
  return undefined;
}
