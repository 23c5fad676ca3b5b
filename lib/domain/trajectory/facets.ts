const MAX_FACETS = 100;
const MAX_DEPTH = 4;
const MAX_CHARS = 200;

/** The short, plain values of a run's metadata as text under dotted keys, shallowest first. Lists are left out. */
export function facetsOf(metadata: object = {}): [key: string, value: string][] {
  const facets: [string, string][] = [];
  let level: [string, unknown][] = Object.entries(metadata);
  for (let depth = 0; depth < MAX_DEPTH && level.length > 0; depth++) {
    level = level.flatMap(([key, value]) => {
      if (value === null || value === undefined || Array.isArray(value)) return [];
      // A filter is written KEY=VALUE, so it could never name these.
      if (!key || key.includes("=") || key.length > MAX_CHARS) return [];
      if (typeof value === "object")
        return Object.entries(value).map(([name, inner]): [string, unknown] => [`${key}.${name}`, inner]);
      if (String(value).length <= MAX_CHARS) facets.push([key, String(value)]);
      return [];
    });
  }
  return facets.slice(0, MAX_FACETS);
}
