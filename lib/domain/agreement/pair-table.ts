import { meanOf, sumOf } from "../sums";
import type { Statistic } from "./bootstrap";
import { ClusterSums } from "./clustered";
import type { AgreementSummary } from "./estimate";
import type { Level } from "./ratings";
import { coordinatesOf, summarizeBlocks } from "./summary";
import { Tally } from "./tally";

const BLOCKS = 200;

/** Each statistic's variance from leaving out one block at a time; null where that left it undefined. */
function jackknife(blocks: readonly Tally[], statistics: Statistic[]): Map<Statistic, number | null> {
  const rest = new Tally(blocks[0]!.categories);
  for (const block of blocks) rest.add(block);
  const draws = blocks.map((block) => {
    rest.add(block, -1);
    const values = statistics.map((statistic) => statistic(rest) ?? NaN);
    rest.add(block);
    return values;
  });
  return new Map(
    statistics.map((statistic, index) => {
      const values = draws.map((draw) => draw[index]!);
      const mean = meanOf(values);
      const spread = sumOf(values, (value) => (value - mean) ** 2);
      return [statistic, Number.isNaN(spread) ? null : (spread * (values.length - 1)) / values.length];
    }),
  );
}

/**
 * How often two raters gave each pair of positions on a scale. Its work follows the number of goals
 * and not of items. All of one goal must be added before the next.
 */
export class PairTable {
  private readonly agreeing = new ClusterSums();
  private readonly cells: (ClusterSums | undefined)[] = [];
  private readonly swaps: (ClusterSums | undefined)[] = [];
  /** Goals are dealt in turn into a fixed number of blocks, which are as independent as they are. */
  private readonly blocks: Float64Array[] = [];
  private goals = 0;
  private goal = -1;
  private readonly open: Float64Array;
  private readonly openCodes: number[] = [];
  private openN = 0;

  constructor(readonly categories: number) {
    this.open = new Float64Array(categories ** 2);
  }

  add(goal: number, first: number, second: number, times: number): void {
    if (times === 0) return;
    if (goal !== this.goal) {
      this.close();
      this.goal = goal;
    }
    const code = first * this.categories + second;
    if (this.open[code] === 0) this.openCodes.push(code);
    this.open[code]! += times;
    this.openN += times;
    this.agreeing.add(goal, first === second ? times : 0, times);
  }

  private close(): void {
    const { open, openCodes, openN, categories, goal } = this;
    if (openN === 0) return;
    const block = (this.blocks[this.goals++ % BLOCKS] ??= new Float64Array(open.length));
    for (const code of openCodes) {
      block[code]! += open[code]!;
      (this.cells[code] ??= new ClusterSums()).add(goal, open[code]!, openN);
      const mirror = (code % categories) * categories + Math.floor(code / categories);
      if (code < mirror || (code > mirror && open[mirror] === 0))
        (this.swaps[Math.min(code, mirror)] ??= new ClusterSums()).add(
          goal,
          open[code]! + open[mirror]!,
          openN,
        );
    }
    for (const code of openCodes) open[code] = 0;
    openCodes.length = this.openN = 0;
  }

  /** The items on which the two agree. */
  agreed(): ClusterSums {
    return this.agreeing;
  }

  count(first: number, second: number): number {
    this.close();
    return sumOf(this.blocks, (block) => block[first * this.categories + second]!);
  }

  /** The items with exactly these two positions, among all. */
  cell(first: number, second: number): ClusterSums {
    this.close();
    return (this.cells[first * this.categories + second] ?? new ClusterSums()).among(this.agreeing);
  }

  /** The items with these two positions in either order, among all. */
  swapped(lower: number, higher: number): ClusterSums {
    this.close();
    return (this.swaps[lower * this.categories + higher] ?? new ClusterSums()).among(this.agreeing);
  }

  /** The values that `summarizeAgreement` gives for the same items, with intervals from a jackknife over goals. */
  summarize(level: Level): AgreementSummary {
    this.close();
    const { categories } = this;
    const eachCell = (
      counts: Float64Array,
      visit: (first: number, second: number, times: number) => void,
    ): void =>
      counts.forEach(
        (times, code) => times > 0 && visit(Math.floor(code / categories), code % categories, times),
      );

    const options = { scale: Array.from({ length: categories }, (_, position) => position), level };
    const pairable = options.scale.map(() => 0);
    for (const counts of this.blocks) {
      eachCell(counts, (first, second, times) => {
        pairable[first]! += times;
        pairable[second]! += times;
      });
    }
    const coordinates = coordinatesOf(options, pairable);
    const blocks = this.blocks.map((counts) => {
      const tally = new Tally(categories);
      eachCell(counts, (first, second, times) => tally.addPairs(first, second, times, coordinates));
      return tally;
    });
    const summary = summarizeBlocks(options, {
      blocks,
      coordinates,
      columns: 2,
      clusters: this.goals,
      design: this.agreeing.design,
      variancesOf: (statistics) => jackknife(blocks, statistics),
    });
    // Percent has a closed form, which keeps it equal to the same share wherever else it is shown.
    const { value, low, high } = this.agreeing.share();
    return low === null ? summary : { ...summary, percent: { value, low, high } };
  }
}
