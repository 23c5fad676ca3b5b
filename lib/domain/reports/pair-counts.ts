import type { RatedItem } from "../agreement/summary";

/** How often each pair of positions on a scale was given, by goal. Its size does not grow with the steps. */
export class PairCounts {
  private readonly goals = new Map<string, Map<number, number>>();

  constructor(private readonly categories: number) {}

  add(goal: string, first: number, second: number, times = 1): void {
    const counts = this.goals.get(goal) ?? new Map<number, number>();
    const code = first * this.categories + second;
    this.goals.set(goal, counts.set(code, (counts.get(code) ?? 0) + times));
  }

  *items(): Generator<RatedItem> {
    for (const [cluster, counts] of this.goals) {
      for (const [code, count] of counts) {
        const item = { cluster, ratings: [Math.floor(code / this.categories), code % this.categories] };
        for (let i = 0; i < count; i++) yield item;
      }
    }
  }
}
