import type { PairsReport, PairTally } from "@/lib/contracts/pairs";
import { clusteredShare } from "@/lib/domain/agreement/clustered";
import { PAIR_KINDS, type PairKind, type PairStatus } from "@/lib/domain/pairs/terms";
import { sumOf } from "@/lib/domain/sums";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { openPairs } from "./access";
import { fitsGold } from "./current";

interface Row {
  kind: PairKind;
  status: PairStatus;
  /** The goal, of accepted pairs only. */
  cluster: string;
  n: number;
  /** Those that are grounded and minimal. */
  total: number;
  noElements: number;
}

function tally(rows: Row[]): PairTally {
  const of = (status: PairStatus): Row[] => rows.filter((row) => row.status === status);
  const count = (status: PairStatus, what: "n" | "noElements" = "n"): number =>
    sumOf(of(status), (row) => row[what]);
  return {
    proposed: count("proposed"),
    accepted: count("accepted"),
    rejected: count("rejected"),
    noElements: count("accepted", "noElements"),
    groundedMinimal: clusteredShare(of("accepted"), "No pair has been accepted."),
  };
}

export const getPairsReport: Handler<"GET /projects/{slug}/pairs/report"> = async (actor, input) => {
  const { project, seen, withheld } = await openPairs(actor, input.slug, input.acknowledge);
  const rows = await db().$queryRaw<Row[]>`
    SELECT p.kind, p.status, CASE WHEN p.status = 'accepted' THEN v."goalId" ELSE '' END AS cluster,
      count(*)::int AS n, count(*) FILTER (WHERE p.grounded)::int AS total,
      count(*) FILTER (WHERE p.grounded IS NULL)::int AS "noElements"
    FROM "Pair" p JOIN "Task" t ON t.id = p."taskId" JOIN "GoalVersion" v ON v.id = t."goalVersionId"
    WHERE p."projectId" = ${project.id} AND ${seen} AND ${fitsGold}
    GROUP BY 1, 2, 3`;
  const kinds = PAIR_KINDS.map((kind) => [kind, tally(rows.filter((row) => row.kind === kind))]);
  return { all: tally(rows), kinds: Object.fromEntries(kinds) as PairsReport["kinds"], withheld };
};
