import type { Coordinates, Tally } from "./tally";

// Each is 1 - observed / expected disagreement, takes time in proportion to the scale's length,
// and is null where chance alone would give no disagreement.
const beyondChance = (observed: number, expected: number): number | null =>
  expected > 0 ? 1 - observed / expected : null;

function sum(counts: Float64Array, term: (count: number, category: number) => number): number {
  let total = 0;
  for (let category = 0; category < counts.length; category++) total += term(counts[category]!, category);
  return total;
}

const total = (counts: Float64Array): number => sum(counts, (count) => count);

export function percentAgreement({ n, differing }: Tally): number {
  return 1 - differing / n;
}

export function cohenKappa({ n, differing, first, second }: Tally): number | null {
  return beyondChance(
    n * differing,
    sum(first, (count, k) => count * (n - second[k]!)),
  );
}

export function cohenKappaLinear({ n, gap, first, second }: Tally): number | null {
  // Two ratings are as far apart as the number of cuts in the scale that separate them.
  let firstBelow = 0;
  let secondBelow = 0;
  const expected = sum(first, (count, k) => {
    firstBelow += count;
    secondBelow += second[k]!;
    return firstBelow * (n - secondBelow) + secondBelow * (n - firstBelow);
  });
  return beyondChance(n * gap, expected);
}

export function cohenKappaQuadratic({ n, squaredGap, first, second }: Tally): number | null {
  const mean = sum(second, (count, k) => count * k) / n;
  const aboutMean = (count: number, k: number): number => count * (k - mean) ** 2;
  return beyondChance(squaredGap, sum(first, aboutMean) + sum(second, aboutMean));
}

/** The chance that two ratings drawn from the pooled shares differ. */
function pooledDiversity({ shares }: Tally): number {
  const rated = total(shares);
  return sum(shares, (share) => (share / rated) * (1 - share / rated));
}

/** Gwet's generalised form, which is Fleiss' own when every item has as many ratings. */
export function fleissKappa(tally: Tally): number | null {
  return beyondChance(tally.differing / tally.n, pooledDiversity(tally));
}

export function gwetAc1(tally: Tally): number | null {
  if (tally.categories < 2) return null;
  return beyondChance(tally.differing / tally.n, 1 - pooledDiversity(tally) / (tally.categories - 1));
}

export function krippendorffAlpha({ distance, pairable }: Tally, coordinates: Coordinates): number | null {
  const ratings = total(pairable);
  const unlikePairs = sum(pairable, (count) => count * (ratings - count));
  if (!coordinates || unlikePairs === 0) return beyondChance((ratings - 1) * distance, unlikePairs);

  const mean = sum(pairable, (count, k) => count * coordinates[k]!) / ratings;
  const spread = sum(pairable, (count, k) => count * (coordinates[k]! - mean) ** 2);
  return beyondChance((ratings - 1) * distance, 2 * ratings * spread);
}

/** Krippendorff's ordinal distance is the interval distance between the categories' middle ranks. */
export function midranks(pairable: readonly number[]): number[] {
  let upTo = 0;
  return pairable.map((count) => (upTo += count) - count / 2);
}
