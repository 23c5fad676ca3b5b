import { studentT95 } from "../agreement/student-t";
import { Z_95 } from "../agreement/wilson";
import { meanOf, sum } from "../sums";

// Each function takes a step's branches, the factual one first, as lists of returns.

type Span = [low: number, high: number];

export const spanOf = (values: number[]): Span => [
  values.reduce((a, b) => Math.min(a, b)),
  values.reduce((a, b) => Math.max(a, b)),
];

/** Returns that are closer than this differ only by the rounding of floating point. */
export const dustOf = (values: number[]): number => 1e-12 * spanOf([1, ...values.map(Math.abs)])[1];

export function effectOf(branches: number[][]): number {
  const [promise, ...others] = branches.map(meanOf);
  return promise! - meanOf(others);
}

/** The likeliest first rate, given that it exceeds the second by `gap` (Farrington and Manning, 1990). */
function likeliestRate(p1: number, n1: number, p2: number, n2: number, gap: number): number {
  const ratio = n2 / n1;
  const b = -(1 + ratio + p1 + ratio * p2 + gap * (ratio + 2)) / (3 * (1 + ratio));
  const c = (gap ** 2 + gap * (2 * p1 + ratio + 1) + p1 + ratio * p2) / (1 + ratio);
  const v = b ** 3 - (b * c) / 2 - (p1 * gap * (1 + gap)) / (2 * (1 + ratio));
  const u = Math.sqrt(Math.max(0, b ** 2 - c / 3));
  const cosine = u === 0 ? 0 : Math.max(-1, Math.min(1, v / u ** 3));
  return 2 * u * Math.cos((Math.PI + Math.acos(cosine)) / 3) - b;
}

/** The least gap between two rates that Mee's score test accepts, with half of Yates' continuity correction. */
function leastGap(p1: number, n1: number, p2: number, n2: number): number {
  const corrected = p1 - p2 - (1 / n1 + 1 / n2) / 4;
  let [refused, accepted] = [-1, Math.max(-1, corrected)];
  while (accepted - refused > 1e-9) {
    const gap = (refused + accepted) / 2;
    const rate = likeliestRate(p1, n1, p2, n2, gap);
    const variance = (rate * (1 - rate)) / n1 + ((rate - gap) * (1 - rate + gap)) / n2;
    if ((corrected - gap) ** 2 > Z_95 ** 2 * variance) refused = gap;
    else accepted = gap;
  }
  return refused;
}

/** For returns from 0 to 1. The alternatives count as one sample, of the size that has their mean's variance. */
function scoreInterval([factual, ...others]: number[][]): Span {
  const rates = others.map(meanOf);
  const rate = meanOf(rates);
  const alike = meanOf(others.map(({ length }) => 1 / length));
  // Greater than `alike` where the least certain alternatives have the fewest rollouts.
  const seen = meanOf(rates.map((own, at) => (own * (1 - own)) / others[at]!.length)) / (rate * (1 - rate));
  const size = others.length / Math.max(alike, seen || 0);
  const [promise, count] = [meanOf(factual!), factual!.length];
  return [leastGap(promise, count, rate, size), -leastGap(rate, size, promise, count)];
}

function squares(values: number[]): number {
  const mean = meanOf(values);
  return sum(values.map((value) => (value - mean) ** 2));
}

/** Welch's, with the variance of all the returns added to each branch's squares, so that none is taken as certain. */
function welchInterval(branches: number[][]): Span {
  const all = branches.flat();
  const spread = squares(all) / (all.length - 1);
  const parts = branches.map((own, at) => {
    const degrees = Math.max(1, own.length - 1);
    const weight = at === 0 ? 1 : 1 / (branches.length - 1);
    return { degrees, variance: (weight ** 2 * (squares(own) + spread)) / degrees / own.length };
  });
  const total = sum(parts.map(({ variance }) => variance));
  const degrees = total ** 2 / sum(parts.map((part) => part.variance ** 2 / part.degrees));
  const margin = studentT95(degrees) * Math.sqrt(total);
  return [effectOf(branches) - margin, effectOf(branches) + margin];
}

/** The 95% interval of the effect. `possible` stands in for the returns' range where they show none themselves. */
export function effectInterval(branches: number[][], possible: Span): Span {
  const all = branches.flat();
  const dust = dustOf(all);
  const seen = spanOf(all);
  const [least, most] = all.length === 2 || seen[1] - seen[0] <= dust ? possible : seen;
  const width = most - least;
  const graded = all.some((value) => value - seen[0] > dust && seen[1] - value > dust);
  const scaled = branches.map((own) => own.map((value) => (value - least) / width));
  const [low, high] = graded ? welchInterval(scaled) : scoreInterval(scaled);
  // Returns that are all from 0 to 1 are taken to be bound to that.
  const bound = possible[1] - possible[0] === 1 ? 1 : Infinity;
  return [Math.max(-bound, low * width), Math.min(bound, high * width)];
}
