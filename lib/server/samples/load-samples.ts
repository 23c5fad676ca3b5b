import { chunksOf } from "@/lib/domain/chunks";
import type { Answers } from "@/lib/domain/signals/prediction";
import type { SampledRun } from "@/lib/domain/signals/samples";
import { requireProject } from "../auth/access";
import { loadGold, type SeenGold } from "../agents/load-gold";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { Input } from "../http/handler";
import { giveWay } from "../jobs/give-way";
import { mayScore } from "../signals/load-scored";
import { requirePredictor } from "../signals/predictors";

const PAGE = 200;

interface Row {
  seq: number;
  taskId: string;
  /** The user's own id for the run. */
  trajectoryId: string;
  /** The number of each sample. */
  numbers: number[];
  answers: string;
}

export type StoredGroup = SampledRun & Omit<Row, "seq" | "answers">;

interface SeenGroups extends Pick<SeenGold, "project" | "pending" | "withheld"> {
  assisted: number;
  pages: AsyncGenerator<StoredGroup[]>;
}

/** A signal's samples of the gold that this lead may see and that it may be scored on, in the order of import. */
export async function loadSamples(
  actor: Actor,
  { slug, signal: id, acknowledge }: Input<"GET /projects/{slug}/samples">,
): Promise<SeenGroups> {
  // Before the gold is read, so that a wrong id exposes nobody.
  const { id: projectId } = await requireProject(db(), actor, slug, "lead");
  const signal = await requirePredictor(db(), projectId, id);
  const { project, runs, pending, withheld } = await loadGold(actor, slug, acknowledge);
  const scored = runs.filter((run) => mayScore(signal, run)).sort((a, b) => a.seq - b.seq);

  async function* pages(): AsyncGenerator<StoredGroup[]> {
    for (const some of chunksOf(scored, PAGE)) {
      const page = new Map(some.map((run) => [run.seq, run]));
      const rows = await db().$queryRaw<Row[]>`
        SELECT t.seq, t.id AS "taskId", s.numbers, s.answers,
          (SELECT "externalId" FROM "Trajectory" WHERE id = t."trajectoryId") AS "trajectoryId"
        FROM unnest(${[...page.keys()]}::int[]) wanted,
          LATERAL (SELECT * FROM "Task" WHERE "projectId" = ${projectId} AND seq = wanted AND "onlyFor" IS NULL LIMIT 1) t,
          LATERAL (SELECT json_agg(sample ORDER BY sample) AS numbers, string_agg(answers, ',' ORDER BY sample) AS answers
            FROM "SignalSample" WHERE "signalId" = ${id} AND "trajectoryId" = t."trajectoryId") s
        WHERE s.answers IS NOT NULL ORDER BY t.seq`;
      yield rows.map(({ seq, answers, ...row }) => {
        const { goal, gold } = page.get(seq)!;
        return { ...row, goal, gold, samples: JSON.parse(`[${answers}]`) as Answers[] };
      });
      await giveWay();
    }
  }
  return { project, pending, withheld, assisted: runs.length - scored.length, pages: pages() };
}
