import type { Wording } from "@/components/precedents/precedent-dialog";
import type { Cells } from "@/lib/domain/cells/cell";

// A precedent that a lead writes while ruling waits among the draft's texts until the task is approved.

type Texts = Record<string, string>;
export type Planned = Wording & { path: string };

export const plannedKey = (path: string): string => `precedent ${path}`;

export function plannedAt(texts: Texts, path: string): Wording | undefined {
  const text = texts[plannedKey(path)];
  return text ? (JSON.parse(text) as Wording) : undefined;
}

export function allPlanned(texts: Texts, cells: Cells): Planned[] {
  return Object.keys(cells).flatMap((path) => {
    const wording = plannedAt(texts, path);
    return wording ? [{ path, ...wording }] : [];
  });
}
