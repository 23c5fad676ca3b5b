import type { Cluster } from "./ratings";

/** Where each category stands for Krippendorff's squared distance; null on a nominal scale. */
export type Coordinates = readonly number[] | null;

/** All that the statistics need to know of a set of items. Two tallies add, term by term. */
export class Tally {
  /** Items with two or more ratings. */
  n = 0;
  /** Pairs of ratings within those items. */
  pairs = 0;
  /** Each item's share of differing pairs, summed. */
  differing = 0;
  /** Krippendorff's observed disagreement, before dividing by the number of pairable ratings. */
  distance = 0;
  /** Scale positions between the first two ratings of each item, and their squares, summed. */
  gap = 0;
  squaredGap = 0;

  /** By category: each item's share of ratings in it, items with a single rating included. */
  readonly shares: Float64Array;
  /** By category: ratings of items that have two or more. */
  readonly pairable: Float64Array;
  /** By category: the first of each such item's ratings, and the second. */
  readonly first: Float64Array;
  readonly second: Float64Array;
  /** By category: pairs that agree on it. */
  readonly agreed: Float64Array;
  private readonly byCategory: Float64Array;

  constructor(readonly categories: number) {
    this.byCategory = new Float64Array(5 * categories);
    const row = (index: number): Float64Array =>
      this.byCategory.subarray(index * categories, (index + 1) * categories);
    this.shares = row(0);
    this.pairable = row(1);
    this.first = row(2);
    this.second = row(3);
    this.agreed = row(4);
  }

  clear(): void {
    this.n = this.pairs = this.differing = this.distance = this.gap = this.squaredGap = 0;
    this.byCategory.fill(0);
  }

  add(other: Tally, times = 1): void {
    this.n += times * other.n;
    this.pairs += times * other.pairs;
    this.differing += times * other.differing;
    this.distance += times * other.distance;
    this.gap += times * other.gap;
    this.squaredGap += times * other.squaredGap;
    for (let i = 0; i < this.byCategory.length; i++) this.byCategory[i]! += times * other.byCategory[i]!;
  }

  /** `times` items that each have these two ratings. */
  addPairs(first: number, second: number, times: number, coordinates: Coordinates): void {
    this.addItem([first, second], coordinates, times);
  }

  addCluster({ codes }: Cluster, coordinates: Coordinates): void {
    for (let at = 0; at < codes.length; at += codes[at]! + 1) {
      this.addItem(codes.slice(at + 1, at + 1 + codes[at]!), coordinates);
    }
  }

  private addItem(given: number[], coordinates: Coordinates, times = 1): void {
    for (const category of given) this.shares[category]! += times / given.length;
    const [first, second] = given;
    if (first === undefined || second === undefined) return;

    let differing = 0;
    let distance = 0;
    for (let i = 0; i < given.length; i++) {
      const a = given[i]!;
      this.pairable[a]! += times;
      for (let j = 0; j < i; j++) {
        const b = given[j]!;
        if (a === b) this.agreed[a]! += times;
        else {
          differing++;
          distance += coordinates ? (coordinates[a]! - coordinates[b]!) ** 2 : 1;
        }
      }
    }
    const pairs = (given.length * (given.length - 1)) / 2;
    this.n += times;
    this.pairs += times * pairs;
    this.differing += (times * differing) / pairs;
    this.distance += (2 * times * distance) / (given.length - 1);
    this.gap += times * Math.abs(first - second);
    this.squaredGap += times * (first - second) ** 2;
    this.first[first]! += times;
    this.second[second]! += times;
  }
}
