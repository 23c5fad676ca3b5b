import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { GoalBody } from "@/lib/domain/trajectory/goal";
import { clip } from "@/lib/formats/errors";
import type { Db } from "../db/client";
import { goalColumns, readGoal } from "../goals/body";
import { insertRows } from "./insert-rows";
import type { IncomingGoal } from "./prepare-run";

interface Goal extends IncomingGoal {
  id: string;
  /** The latest version, which `body` and `frozen` describe. */
  versionId: string;
  frozen: boolean;
  /** Of every version that has one, oldest first. */
  texts: string[];
}

interface VersionRow extends Pick<Goal, "id" | "key" | "externalId" | "versionId" | "frozen"> {
  body: string;
}

export type Placement = { problem: string } | { versionId: string; hasText: boolean; warnings: string[] };

/** The goals that a batch names: as the project has them, and then as the batch adds to them. */
export class KnownGoals {
  readonly #byKey = new Map<string, Goal>();
  readonly #created = new Set<Goal>();
  readonly #filled = new Set<Goal>();
  /** Versions that had no text before this batch, and whose tasks can now be queued. */
  readonly givenText: string[] = [];

  constructor(
    private readonly projectId: string,
    private readonly needsSubgoals: boolean,
  ) {}

  static load(tx: Db, projectId: string, keys: string[], needsSubgoals: boolean): Promise<KnownGoals> {
    return new KnownGoals(projectId, needsSubgoals).learn(tx, keys);
  }

  /** Reads those of the goals that it does not know yet. */
  async learn(tx: Db, keys: string[]): Promise<this> {
    const unknown = [...new Set(keys)].filter((key) => !this.#byKey.has(key));
    // The lock that revising a goal takes, so that no new version appears before these tasks are written.
    const locked = await tx.$queryRaw<{ id: string }[]>`
      SELECT g.id, pg_advisory_xact_lock(hashtextextended('goal:' || g.id, 0))::text
      FROM unnest(${unknown}::text[]) wanted, LATERAL (
        SELECT id FROM "Goal" WHERE "projectId" = ${this.projectId} AND key = wanted LIMIT 1) g`;
    const versions = await tx.$queryRaw<VersionRow[]>`
      SELECT v.* FROM unnest(${locked.map(({ id }) => id)}::text[]) wanted, LATERAL (
        SELECT g.id, g.key, g."externalId", v.id AS "versionId", v.number, v.body, v.frozen
        FROM "Goal" g JOIN "GoalVersion" v ON v."goalId" = g.id WHERE g.id = wanted FOR NO KEY UPDATE OF v) v
      ORDER BY v.number`;
    for (const version of versions) {
      const body = readGoal(version);
      const texts = [...(this.#byKey.get(version.key)?.texts ?? []), body.text].filter(Boolean);
      this.#byKey.set(version.key, { ...version, body, texts });
    }
    return this;
  }

  #create(incoming: IncomingGoal): Goal {
    const body: GoalBody = { text: "", subgoals: [] };
    const goal = {
      ...incoming,
      id: randomUUID(),
      versionId: randomUUID(),
      body,
      frozen: !this.needsSubgoals,
      texts: [],
    };
    this.#byKey.set(goal.key, goal);
    this.#created.add(goal);
    return goal;
  }

  #fill(goal: Goal, parts: Partial<GoalBody>): void {
    goal.body = { ...goal.body, ...parts };
    if (!this.#created.has(goal)) this.#filled.add(goal);
  }

  /** Finds or makes the run's goal, and fills in what that goal still lacks. */
  place(incoming: IncomingGoal): Placement {
    const { text, reference, subgoals } = incoming.body;
    const found = this.#byKey.get(incoming.key);
    const goal = found ?? this.#create(incoming);
    const blank = goal.texts.length === 0;
    if (text && !blank && goal.externalId !== null && !goal.texts.includes(text)) {
      const [id, first, now] = [goal.externalId, goal.texts[0] ?? "", text].map((words) => clip(words, 200));
      return { problem: `The goal "${id}" already has the text "${first}", but this run gives it "${now}".` };
    }

    if (blank) this.#fill(goal, { text, reference: goal.body.reference ?? reference });
    if (blank && text) {
      goal.texts.push(text);
      if (found) this.givenText.push(goal.versionId);
    }
    if (
      subgoals.length > 0 &&
      goal.body.subgoals.length === 0 &&
      (blank || !goal.frozen || !this.needsSubgoals)
    ) {
      this.#fill(goal, { subgoals });
      goal.frozen = true;
    }

    const warnings = [];
    if (subgoals.length > 0 && !isDeepStrictEqual(subgoals, goal.body.subgoals))
      warnings.push("The goal already has another subgoal list, which is kept.");
    if (reference !== undefined && reference !== goal.body.reference)
      warnings.push("The goal was first given with another reference answer, or none, and stays as it was.");
    return { versionId: goal.versionId, hasText: goal.body.text !== "", warnings };
  }

  async save(tx: Db): Promise<void> {
    const { projectId } = this;
    const created = [...this.#created];
    await insertRows(
      tx,
      "Goal",
      created.map(({ id, key, externalId }) => ({ id, projectId, key, externalId })),
    );
    await insertRows(
      tx,
      "GoalVersion",
      created.map(({ id, versionId, body, frozen }) => ({
        id: versionId,
        goalId: id,
        number: 1,
        frozen,
        ...goalColumns(body),
      })),
    );
    for (const { versionId, body, frozen } of this.#filled)
      await tx.goalVersion.updateMany({ where: { id: versionId }, data: { frozen, ...goalColumns(body) } });
  }
}
