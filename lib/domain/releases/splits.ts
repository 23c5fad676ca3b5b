import { sumOf } from "../sums";

export const SPLITS = ["train", "validation", "test"] as const;
export type Split = (typeof SPLITS)[number];

/** Whole percentages of the goals, adding up to 100. */
export type Shares = Record<Split, number>;
export const DEFAULT_SHARES: Shares = { train: 80, validation: 10, test: 10 };

export interface SplitSize {
  split: Split;
  tasks: number;
  goals: number;
  steps: number;
}

/** What is left of a goal's text once case, spacing, the form of its characters and a closing stop are ignored. */
export function normaliseGoal(text: string): string {
  const plain = text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/\s+/g, " ")
    .trim();
  return plain.replace(/(?<=\S) ?[.?!。]$/, "");
}

/** One version of a goal. */
export interface Wording {
  goalId: string;
  /** A hexadecimal hash of its normalised text; null where it has none. */
  digest: string | null;
}

/**
 * Joins goals that ever shared a text, and maps each goal's id to its group's oldest digest.
 * Given oldest first, so that neither a rewording nor a later twin renames a group.
 */
export function groupGoals(wordings: Wording[]): Map<string, string> {
  const parents = wordings.map((_, index) => index);
  function rootOf(start: number): number {
    let index = start;
    while (parents[index] !== index) index = parents[index] = parents[parents[index]!]!;
    return index;
  }

  const firstOfGoal = new Map<string, number>();
  const firstOfText = new Map<string, number>();
  function link(firsts: Map<string, number>, key: string, index: number): void {
    if (!firsts.has(key)) firsts.set(key, index);
    const roots = [rootOf(firsts.get(key)!), rootOf(index)];
    parents[Math.max(...roots)] = Math.min(...roots);
  }
  wordings.forEach(({ goalId, digest }, index) => {
    if (digest === null) return;
    link(firstOfGoal, goalId, index);
    link(firstOfText, digest, index);
  });
  return new Map([...firstOfGoal].map(([goalId, index]) => [goalId, wordings[rootOf(index)]!.digest!]));
}

/** Test and validation are taken from opposite ends, so that changing one's share leaves the other as it was. */
export function splitOf(digest: string, { validation, test }: Shares): Split {
  const place = parseInt(digest.slice(0, 12), 16) % 100;
  if (place < test) return "test";
  return place >= 100 - validation ? "validation" : "train";
}

export function splitSizes(tasks: { split: Split; group: string; steps: number }[]): SplitSize[] {
  return SPLITS.map((split) => {
    const own = tasks.filter((task) => task.split === split);
    const steps = sumOf(own, (task) => task.steps);
    return { split, tasks: own.length, goals: new Set(own.map(({ group }) => group)).size, steps };
  });
}

/** The splits that were given a share and drew no goal. */
export function emptySplits(sizes: SplitSize[], shares: Shares): Split[] {
  return sizes.filter(({ split, tasks }) => tasks === 0 && shares[split] > 0).map(({ split }) => split);
}
