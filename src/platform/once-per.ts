/** Makes a thing once for each object that it is made from, such as a schema, which is compiled at its first use. */
export function oncePer<Source extends object, Made>(make: (source: Source) => Made): (source: Source) => Made {
  const made = new WeakMap<Source, Made>();
  return (source) => {
    if (!made.has(source)) made.set(source, make(source));
    return made.get(source)!;
  };
}
