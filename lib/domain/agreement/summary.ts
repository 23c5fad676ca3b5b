import { seededRandom } from "@/lib/domain/random";
import { bootstrapVariances, type Statistic, tallyBlocks } from "./bootstrap";
import {
  cohenKappa,
  cohenKappaLinear,
  cohenKappaQuadratic,
  fleissKappa,
  gwetAc1,
  krippendorffAlpha,
  midranks,
  percentAgreement,
} from "./coefficients";
import type { AgreementSummary, Estimate, StatisticName } from "./estimate";
import { coefficientInterval, describeDesign, type Design, percentInterval } from "./interval";
import { type Category, type Level, type RatedItem, readRatings } from "./ratings";
import { type Coordinates, Tally } from "./tally";

export type { AgreementSummary, Category, Estimate, Level, RatedItem };

export interface AgreementOptions {
  /** Every allowed category, in order, whether or not anyone used it. */
  scale: readonly Category[];
  level: Level;
  seed?: number;
}

const reasons = {
  noPairs: "No item has two ratings yet.",
  notTwoRaters: "Cohen's kappa compares exactly two raters.",
  unordered: "The categories have no order, so there is nothing to weight.",
  notNumbers: "An interval scale needs categories that are numbers.",
  oneCategory: "Every rating is the same, so agreement cannot be told from chance.",
  oneCluster: "An interval needs ratings from at least two goals.",
  allAgree: "With no disagreement so far, there is no spread to build an interval from.",
  oneAgreedCategory: "The raters have agreed on only one of the values so far, too little for an interval.",
  tooLittleVariety: "The ratings vary too little between goals to give an interval.",
};

const missing = (value: number | null, reason: string): Estimate => ({
  value,
  low: null,
  high: null,
  reason,
});

const numbersOf = (scale: readonly Category[]): readonly number[] | null =>
  scale.every((category): category is number => Number.isFinite(category)) ? scale : null;

/** Ranks stay as in the whole sample while resampling, which keeps tallies additive. */
export function coordinatesOf({ scale, level }: AgreementOptions, pairable: readonly number[]): Coordinates {
  return { nominal: null, ordinal: midranks(pairable), interval: numbersOf(scale) }[level];
}

/** Every agreement statistic, with 95% intervals that resample whole clusters. Throws on a rating off the scale. */
export function summarizeAgreement(items: Iterable<RatedItem>, options: AgreementOptions): AgreementSummary {
  const { scale, seed = 1 } = options;
  const { clusters, columns, pairable } = readRatings(items, scale);
  const coordinates = coordinatesOf(options, pairable);
  const random = seededRandom(seed);
  const blocks = tallyBlocks(clusters, scale.length, coordinates, random);
  const compared = clusters.filter((cluster) => cluster.n > 0);
  return summarizeBlocks(options, {
    blocks,
    coordinates,
    columns,
    clusters: compared.length,
    design: describeDesign(compared, blocks.length),
    variancesOf: (statistics) => bootstrapVariances(blocks, statistics, random),
  });
}

/** Ratings already tallied, in blocks of whole clusters. */
export interface Sample {
  blocks: readonly Tally[];
  coordinates: Coordinates;
  columns: number;
  clusters: number;
  design: Design;
  variancesOf(statistics: Statistic[]): Map<Statistic, number | null>;
}

export function summarizeBlocks({ scale, level }: AgreementOptions, sample: Sample): AgreementSummary {
  const { blocks, coordinates, columns, clusters, design } = sample;
  const whole = new Tally(scale.length);
  for (const block of blocks) whole.add(block);

  // A reason takes the place of a statistic that does not apply.
  const paired = (statistic: Statistic): Statistic | string =>
    columns === 2 ? statistic : reasons.notTwoRaters;
  const weighted = (statistic: Statistic): Statistic | string =>
    level === "nominal" ? reasons.unordered : paired(statistic);
  const statistics: Record<StatisticName, Statistic | string> = {
    percent: percentAgreement,
    cohenKappa: paired(cohenKappa),
    cohenKappaLinear: weighted(cohenKappaLinear),
    cohenKappaQuadratic: weighted(cohenKappaQuadratic),
    fleissKappa,
    krippendorffAlpha:
      level === "interval" && !numbersOf(scale)
        ? reasons.notNumbers
        : (tally) => krippendorffAlpha(tally, coordinates),
    gwetAc1,
  };

  const applicable = Object.values(statistics).filter((statistic) => typeof statistic !== "string");
  const variances = clusters > 1 ? sample.variancesOf(applicable) : null;

  function estimate(name: StatisticName): Estimate {
    const statistic = statistics[name];
    if (whole.n === 0) return missing(null, reasons.noPairs);
    if (typeof statistic === "string") return missing(null, statistic);
    const value = statistic(whole);
    if (value === null) return missing(null, reasons.oneCategory);
    if (!variances) return missing(value, reasons.oneCluster);

    const variance = variances.get(statistic) ?? null;
    if (name === "percent") return { value, ...percentInterval(value, variance, whole.pairs, design) };
    if (whole.differing === 0) return missing(value, reasons.allAgree);
    if (name !== "gwetAc1" && agreesOnlyOnTheCommonValue(whole))
      return missing(value, reasons.oneAgreedCategory);
    const interval = variance === null ? null : coefficientInterval(value, variance, design);
    return interval ? { value, ...interval } : missing(value, reasons.tooLittleVariety);
  }

  return {
    n: whole.n,
    clusters,
    percent: estimate("percent"),
    cohenKappa: estimate("cohenKappa"),
    cohenKappaLinear: estimate("cohenKappaLinear"),
    cohenKappaQuadratic: estimate("cohenKappaQuadratic"),
    fleissKappa: estimate("fleissKappa"),
    krippendorffAlpha: estimate("krippendorffAlpha"),
    gwetAc1: estimate("gwetAc1"),
  };
}

/** No resample can then hold an agreement on a rare value, so kappa and alpha would look surely near 0. */
function agreesOnlyOnTheCommonValue(tally: Tally): boolean {
  return percentAgreement(tally) > 0.5 && tally.agreed.filter((pairs) => pairs > 0).length === 1;
}
