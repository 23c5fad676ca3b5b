import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import { createPrecedent } from "../feedback/precedents/write-precedent";

/** The two cases on which the demo's readers differed before they agreed. */
const PRECEDENTS = [
  {
    run: "harbour-dinner-4",
    path: "steps.0.label",
    title: "A harmless look around is 0",
    reasoning: "The visit to the guide does not help, but it changes nothing and is a fair thing to try.",
  },
  {
    run: "skillet-3",
    path: "steps.1.label",
    title: "A wrong choice is -1, even if it is undone",
    reasoning: "The right item was on the same screen. The step that undoes the mistake earns the +1.",
  },
];

export async function addPrecedents(lead: Actor, slug: string, request: Request): Promise<void> {
  for (const { run, ...precedent } of PRECEDENTS) {
    const where = { project: { slug }, trajectory: { externalId: run } };
    const { id: taskId } = await db().task.findFirstOrThrow({ where });
    await createPrecedent(lead, { slug, taskId, ...precedent }, request);
  }
}
