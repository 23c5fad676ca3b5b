import type { Step, Trajectory } from "@/lib/domain/trajectory/schema";

/** What a trajectory's `body` column holds. */
export type StoredHead = Omit<Trajectory, "format" | "id" | "goal" | "steps">;

export const readHead = (body: string): StoredHead => JSON.parse(body) as StoredHead;
export const readStep = (body: string): Step => JSON.parse(body) as Step;

const STORED = "sha256:";

/** How a stored step names an image in the blob store. Any other reference is an image that was missing. */
export const imageReference = (hash: string): string => STORED + hash;
export const hashOf = (reference: string): string | null =>
  reference.startsWith(STORED) ? reference.slice(STORED.length) : null;
