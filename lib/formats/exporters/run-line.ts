import { listImages, mapImages } from "@/lib/domain/trajectory/images";
import type { Trajectory } from "@/lib/domain/trajectory/schema";
import type { Context } from "./exporter";

async function withImages<Part extends Pick<Trajectory, "context" | "steps" | "closing">>(
  part: Part,
  context: Context,
): Promise<Part> {
  const written = new Map<string, string>();
  for (const reference of listImages(part)) written.set(reference, await context.image(reference));
  return mapImages(part, (reference) => written.get(reference) ?? reference);
}

/**
 * One line: the run as Trajectory JSON, then the fields of `added`.
 * A step at a time, since with its screenshots inline a long run is more than one string can hold.
 */
export async function* runLine(run: Trajectory, added: object, context: Context): AsyncGenerator<string> {
  const { steps: none, ...head } = await withImages({ ...run, steps: [] }, context);
  yield `${JSON.stringify(head).slice(0, -1)},"steps":[`;
  for (const [index, step] of run.steps.entries()) {
    const { steps } = await withImages({ steps: [step] }, context);
    yield (index > 0 ? "," : "") + JSON.stringify(steps[0]);
  }
  yield `],${JSON.stringify(added).slice(1)}\n`;
}
