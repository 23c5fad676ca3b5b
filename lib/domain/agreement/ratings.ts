export type Category = string | number | boolean;
export type Level = "nominal" | "ordinal" | "interval";

export interface RatedItem {
  /** Items of one cluster (a goal) are not independent, and are resampled together. */
  cluster: string;
  /** One column a rater; null where they gave none. */
  ratings: readonly (Category | null)[];
}

export interface Cluster {
  /** Item after item: how many ratings it has, then each one's position on the scale, in column order. */
  codes: number[];
  /** Items with two or more ratings. */
  n: number;
  /** Whether any of those has two ratings that differ. */
  disagrees: boolean;
}

export interface Ratings {
  /** In order of name, so that the order of the items changes no result. */
  clusters: Cluster[];
  columns: number;
  /** How often each category was given to an item with two or more ratings. */
  pairable: number[];
}

/** Packs the items into plain numbers in one pass, so that a million of them need no million objects. */
export function readRatings(items: Iterable<RatedItem>, scale: readonly Category[]): Ratings {
  const positions = new Map(scale.map((category, position) => [category, position]));
  if (positions.size < scale.length) throw new RangeError("The scale lists a category twice.");

  const clusters = new Map<string, Cluster>();
  const pairable = scale.map(() => 0);
  let columns = 0;

  for (const item of items) {
    columns = Math.max(columns, item.ratings.length);
    const given: number[] = [];
    for (const rating of item.ratings) {
      if (rating === null) continue;
      const position = positions.get(rating);
      if (position === undefined)
        throw new RangeError(`The rating ${JSON.stringify(rating)} is not on the scale.`);
      given.push(position);
    }
    if (given.length === 0) continue;

    let cluster = clusters.get(item.cluster);
    if (!cluster) clusters.set(item.cluster, (cluster = { codes: [], n: 0, disagrees: false }));
    cluster.codes.push(given.length);
    if (given.length > 1) cluster.n++;
    for (const position of given) {
      cluster.codes.push(position);
      if (given.length > 1) pairable[position]!++;
      if (position !== given[0]) cluster.disagrees = true;
    }
  }
  return { clusters: [...clusters.keys()].sort().map((name) => clusters.get(name)!), columns, pairable };
}
