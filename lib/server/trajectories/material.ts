import { API_ROOT } from "@/lib/contracts/contract";
import type { Material } from "@/lib/contracts/passes";
import { mapMessageImages, mapStepImages } from "@/lib/domain/trajectory/images";
import type { ImageView, RunView, StepView } from "@/lib/domain/trajectory/view";
import type { Db } from "../db/client";
import type { Task } from "../workflow/load-task";
import { hashOf, readHead, readStep } from "./stored";

type ViewImage = (reference: string) => ImageView;

/** An image goes out as its address alone: its file name may hold the answer. */
export async function imageViewer(
  tx: Db,
  taskId: string,
  trajectoryId: string,
  route: "images" | "branch-images" = "images",
): Promise<ViewImage> {
  const images = await tx.trajectoryImage.findMany({
    where: { trajectoryId },
    select: { hash: true, width: true, height: true },
  });
  const byHash = new Map(
    images.map(({ hash, ...size }) => [
      hash,
      { url: `${API_ROOT}/tasks/${taskId}/${route}/${hash}`, ...size },
    ]),
  );
  return (reference) => byHash.get(hashOf(reference) ?? "") ?? { missing: true };
}

export function viewStep(
  row: { index: number; body: string; repeats: number | null; clipped?: boolean },
  viewImage: ViewImage,
): StepView {
  const { context, agent, reasoning, message, actions, before, after, elements } = mapStepImages(
    readStep(row.body),
    viewImage,
  );
  const marks = { repeats: row.repeats ?? undefined, clipped: row.clipped || undefined };
  return { index: row.index, context, agent, reasoning, message, actions, before, after, elements, ...marks };
}

async function loadRun(tx: Db, task: Task, withPolicy: boolean): Promise<RunView> {
  const { id } = task.trajectory;
  const head = readHead(
    (await tx.trajectory.findUniqueOrThrow({ where: { id }, select: { body: true } })).body,
  );
  const steps = await tx.$queryRaw<Parameters<typeof viewStep>[0][]>`
    SELECT index, COALESCE(preview, body) AS body, repeats, preview IS NOT NULL AS clipped
    FROM "Step" WHERE "trajectoryId" = ${id} ORDER BY index`;
  const viewImage = await imageViewer(tx, task.id, id);
  return {
    policy: withPolicy ? head.policy : undefined,
    context: (head.context ?? []).map((message) => mapMessageImages(message, viewImage)),
    tools: head.tools ?? [],
    steps: steps.map((step) => viewStep(step, viewImage)),
    closing: (head.closing ?? []).map((message) => mapMessageImages(message, viewImage)),
  };
}

/** The allow-list of a blind pass: goal, reference answer, context and steps. No metadata, reward or label. */
export async function loadMaterial(
  tx: Db,
  task: Task,
  show: { steps: boolean; policy: boolean },
): Promise<Material> {
  const { name, guidelines, demoOf } = await tx.project.findUniqueOrThrow({
    where: { id: task.projectId },
    select: { name: true, guidelines: true, demoOf: true },
  });
  const { text, reference, subgoals, frozen } = task.goal;
  return {
    project: { ...task.project, name, guidelines, demo: demoOf !== null || undefined },
    rubric: task.sheet.rubric,
    goal: { text, reference, subgoals, writable: !frozen },
    run: show.steps ? await loadRun(tx, task, show.policy) : null,
  };
}
