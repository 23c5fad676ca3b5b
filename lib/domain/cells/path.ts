import type { Scope } from "../rubric/schema";

/** The thing that a question is about. */
export type Subject =
  | { scope: "goal" }
  | { scope: "step"; step: number }
  | { scope: "subgoal"; subgoal: string }
  | { scope: "run" };

export type CellPath = Subject & { key: string };

export function pathOf(subject: Subject, key: string): string {
  if (subject.scope === "step") return `steps.${subject.step}.${key}`;
  if (subject.scope === "subgoal") return `subgoals.${subject.subgoal}.${key}`;
  return `${subject.scope}.${key}`;
}

export const labelPath = (step: number): string => `steps.${step}.label`;
export const independentPath = (step: number): string => `steps.${step}.independent`;

export function parsePath(path: string): CellPath | null {
  const [head, second, key, ...rest] = path.split(".");
  if (!second || rest.length > 0) return null;
  if (key === undefined) return head === "goal" || head === "run" ? { scope: head, key: second } : null;
  if (head === "subgoals") return { scope: "subgoal", subgoal: second, key };
  return head === "steps" && /^(0|[1-9]\d*)$/.test(second)
    ? { scope: "step", step: Number(second), key }
    : null;
}

export function scopeOf(path: string): Scope | undefined {
  return parsePath(path)?.scope;
}
