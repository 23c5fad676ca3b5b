import { readFile } from "node:fs/promises";
import { groupBy } from "@/lib/domain/group-by";
import { listImages, mapStepImages } from "@/lib/domain/trajectory/images";
import type { Step } from "@/lib/domain/trajectory/schema";
import { turnOf } from "@/lib/domain/trajectory/turn-key";
import { type LoadedImage, loadInlineImage } from "@/lib/formats/run/load-image";
import { transaction } from "../db/client";
import { keepBranchImages } from "../forks/images";
import { ensureReplaySignal, UPLOADED } from "../rollouts/replay-signal";
import { storeRollouts } from "../rollouts/store-rollouts";
import { runtime } from "../runtime/current";
import { imageReference } from "../trajectories/stored";
import { readLines, recorded } from "./recordings";

export interface RecordedFork {
  /** The run's. */
  id: string;
  step: number;
  /** The factual one first. `steps` are those of a branch's first rollout, with images as paths in the demo. */
  branches: { name: string; returns: number[]; steps: Step[] }[];
}

const stepsOf = (forks: RecordedFork[]): Step[] =>
  forks.flatMap(({ branches }) => branches.flatMap(({ steps }) => steps));

async function readImage(name: string): Promise<[string, LoadedImage]> {
  const url = `data:image/webp;base64,${await readFile(recorded(name), "base64")}`;
  const image = await loadInlineImage(url, runtime().config.limits);
  if (typeof image === "string") throw new Error(`The demo cannot read ${name}: ${image}.`);
  return [name, image];
}

/** Rollouts that the demo environment made, so that the demo has forks while none is running. */
export async function addRecordedForks(projectId: string): Promise<void> {
  const forks = await readLines<RecordedFork>("forks/forks.jsonl");
  const images = new Map(await Promise.all(listImages({ steps: stepsOf(forks) }).map(readImage)));
  const stored = (step: Step): Step => mapStepImages(step, (name) => imageReference(images.get(name)!.hash));

  await transaction(async (tx) => {
    const signalId = await ensureReplaySignal(tx, projectId, "Recorded forks (demo)", UPLOADED);
    for (const [externalId, own] of groupBy(forks, ({ id }) => id)) {
      const task = await tx.task.findFirstOrThrow({ where: { projectId, trajectory: { externalId } } });
      const { id: taskId, trajectoryId } = task;
      await tx.fork.createMany({
        data: own.map(({ step, branches: [, ...others] }) => ({
          ...{ signalId, taskId, trajectoryId, step, partial: false, exhausted: true },
          alternatives: JSON.stringify(
            others.map(({ name, steps }) => ({ name, kind: "sampled", turn: turnOf(steps[0]!) })),
          ),
        })),
      });
      const rows = own.flatMap(({ step, branches }) =>
        branches.flatMap(({ name, returns, steps }) =>
          returns.map((value, number) => ({
            ...{ trajectoryId, step, branch: name, number, return: value },
            body: number === 0 ? JSON.stringify(steps.map(stored)) : null,
          })),
        ),
      );
      await storeRollouts(tx, signalId, rows);
      const shown = listImages({ steps: stepsOf(own) }).map((name) => images.get(name)!);
      await keepBranchImages(tx, { signalId, trajectoryId }, shown);
    }
  });
}
