import type { BoardFilter, BoardRow } from "@/lib/contracts/leaderboard";
import type { Run } from "@/lib/domain/agents/facts";
import type { Answers } from "@/lib/domain/signals/prediction";
import type { Predicted } from "@/lib/domain/signals/report";
import { inSplit } from "@/lib/domain/signals/split";
import { loadGold, type SeenGold } from "../agents/load-gold";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { Signal } from "../db/generated/client";
import { notFound } from "../http/problem";
import { giveWay } from "../jobs/give-way";
import { familyOf, mayScore, readAnswers } from "../signals/load-scored";
import { predictorsOf } from "../signals/predictors";

const MOST_SIGNALS = 50;
export const MOST_POLICIES = 200;

export interface Entry {
  signal: Signal;
  answers: Map<number, Answers>;
  /** How many of the chosen runs it may not be scored on. */
  helped: number;
  unscored: BoardRow["unscored"];
}

export interface Board {
  gold: SeenGold;
  /** The gold that matches the filters. */
  runs: Run[];
  /** The newest first. */
  entries: Entry[];
}

async function entryOf(signal: Signal, runs: Run[], { split }: BoardFilter): Promise<Entry> {
  if (signal.split === "tuning" && split !== "tuning")
    return { signal, answers: new Map(), helped: 0, unscored: "tuning-only" };
  const answers = await readAnswers(signal);
  const fair = runs.filter((run) => mayScore(signal, run));
  const helped = runs.length - fair.length;
  const scored = fair.some(({ seq }) => answers.has(seq));
  return { signal, answers, helped, unscored: scored ? undefined : helped > 0 ? "own-gold" : "no-records" };
}

/** The gold that this lead may see, and what the signals say of it. With `only`, no more is read than those need. */
export async function openBoard(
  actor: Actor,
  slug: string,
  filter: BoardFilter,
  only?: (string | undefined)[],
): Promise<Board> {
  const { policy, split = "all", common, acknowledge = false } = filter;
  const gold = await loadGold(actor, slug, acknowledge);
  const chosen = gold.runs.filter((run) => (!policy || run.policy === policy) && inSplit(run.goal, split));
  const signals = await db().signal.findMany({
    where: predictorsOf(gold.project.id),
    orderBy: [{ createdAt: "desc" }, { name: "desc" }],
    take: MOST_SIGNALS,
  });
  const entries: Entry[] = [];
  for (const signal of signals) {
    if (only && !common && !only.includes(signal.id)) continue;
    entries.push(await entryOf(signal, chosen, filter));
    await giveWay();
  }
  const covered = (run: Run): boolean =>
    entries.every(
      ({ signal, answers, unscored }) => unscored || (answers.has(run.seq) && mayScore(signal, run)),
    );
  return { gold, runs: common ? chosen.filter(covered) : chosen, entries };
}

export function findEntry({ entries }: Board, id: string): Entry {
  const entry = entries.find(({ signal }) => signal.id === id);
  if (!entry) throw notFound("signal");
  return entry;
}

/** The runs on which all of these may be scored, and what each says of them. */
export function lineUp<const Entries extends readonly Entry[]>(
  board: Board,
  entries: Entries,
): { runs: Run[]; predicted: { [At in keyof Entries]: Predicted } } {
  const runs = board.runs.filter((run) =>
    entries.every(({ signal, unscored }) => !unscored && mayScore(signal, run)),
  );
  const predicted = entries.map(({ answers }): Predicted => runs.map(({ seq }) => answers.get(seq)));
  return { runs, predicted: predicted as { [At in keyof Entries]: Predicted } };
}

/** The signals whose errors are compared. Versions of one judge would share theirs, so only its newest counts. */
export function panelOf({ entries, runs }: Board): Entry[] {
  const labelling = entries.filter(
    ({ unscored, answers }) =>
      !unscored && runs.some(({ seq }) => answers.get(seq)?.labels.some((label) => label !== null)),
  );
  return labelling.filter(
    (entry) => entry === labelling.find(({ signal }) => familyOf(signal) === familyOf(entry.signal)),
  );
}
