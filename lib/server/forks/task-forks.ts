import type { BranchView } from "@/lib/contracts/forks";
import { meanOf } from "@/lib/domain/sums";
import { FACTUAL } from "@/lib/domain/credit/terms";
import { groupBy } from "@/lib/domain/group-by";
import type { Step } from "@/lib/domain/trajectory/schema";
import { turnOf } from "@/lib/domain/trajectory/turn-key";
import type { Actor } from "../auth/actor";
import { type Db, sql, transaction } from "../db/client";
import { environmentOf } from "../environments/stored";
import type { Handler } from "../http/handler";
import { notFound } from "../http/problem";
import { sendImage } from "../trajectories/get-image";
import { imageViewer, viewStep } from "../trajectories/material";
import { readStep } from "../trajectories/stored";
import { showLabels } from "../visibility/show-labels";
import { lockTaskAsLead } from "../workflow/load-task";
import { type EffectRow, effectsSql, viewEffect } from "./effects";
import { pickSignal } from "./pick-signal";
import { alternativesOf } from "./stored";

interface Asked {
  id: string;
  signalId?: string;
  acknowledge?: boolean;
}

type Opened = Awaited<ReturnType<typeof pickSignal>> & { projectId: string; trajectoryId: string };

/** Forks are shown as a task's labels are. */
async function openForks(tx: Db, actor: Actor, { id, signalId, acknowledge }: Asked): Promise<Opened> {
  const task = await lockTaskAsLead(tx, actor, id);
  await showLabels(tx, actor, task, acknowledge);
  const { projectId } = task;
  const trajectoryId = task.trajectory.id;
  const here = { some: { trajectoryId } };
  const where = { projectId, OR: [{ records: here }, { forks: here }, { id: signalId ?? "" }] };
  return { ...(await pickSignal(tx, where, signalId)), projectId, trajectoryId };
}

export const getTaskForks: Handler<"GET /tasks/{id}/forks"> = (actor, input) =>
  transaction(async (tx) => {
    const { signals, signalId, projectId, trajectoryId } = await openForks(tx, actor, input);
    const rows = await tx.$queryRaw<
      EffectRow[]
    >`${effectsSql(signalId ?? "", sql`"trajectoryId" = ${trajectoryId}`)} ORDER BY step`;
    const environment = (await environmentOf(tx, projectId))?.name ?? null;
    return { environment, signals, signalId, steps: rows.map(viewEffect) };
  });

export const getBranches: Handler<"GET /tasks/{id}/forks/{step}"> = (actor, input) =>
  transaction(async (tx) => {
    const { signalId, trajectoryId } = await openForks(tx, actor, input);
    const step = /^\d{1,9}$/.test(input.step) ? Number(input.step) : -1;
    const recorded = await tx.step.findUnique({
      where: { trajectoryId_index: { trajectoryId, index: step } },
    });
    if (!recorded) throw notFound("step");
    const where = { signalId: signalId ?? "", trajectoryId, step };
    const fork = await tx.fork.findFirst({ where });
    // Its rollouts began from different states, so even their means would mislead.
    if (fork?.inconsistent) return { branches: [] };
    const rollouts = await tx.rollout.findMany({ where, orderBy: [{ branch: "asc" }, { number: "asc" }] });
    const viewImage = await imageViewer(tx, input.id, trajectoryId, "branch-images");
    const factual = { name: FACTUAL, kind: "factual" as const, turn: turnOf(readStep(recorded.body)) };
    const known = [factual, ...(fork ? alternativesOf(fork) : [])];
    const viewSteps = (body: string): BranchView["kept"][number]["steps"] =>
      (JSON.parse(body) as Step[]).map((each, at) =>
        viewStep({ index: step + at, body: JSON.stringify(each), repeats: null }, viewImage),
      );

    const branches = [...groupBy(rollouts, ({ branch }) => branch)].map(([name, own]): BranchView => {
      const returns = own.map((each) => each.return);
      return {
        ...(known.find((each) => each.name === name) ?? { name, kind: "uploaded", turn: null }),
        returns,
        mean: meanOf(returns),
        kept: own.flatMap(({ body, ...rollout }) => (body ? [{ ...rollout, steps: viewSteps(body) }] : [])),
      };
    });
    return { branches: branches.sort((a, b) => Number(b.name === FACTUAL) - Number(a.name === FACTUAL)) };
  });

export const getBranchImage: Handler<"GET /tasks/{id}/branch-images/{hash}"> = async (
  actor,
  { id, hash, width },
) => {
  const { trajectoryId } = await transaction((tx) => openForks(tx, actor, { id }));
  return sendImage(trajectoryId, hash, width, true);
};
