import { useState } from "react";
import { useMe } from "@/components/shell/use-me";
import type { TaskFilter } from "@/lib/contracts/task-filter";
import { REVEALING_KEYS } from "@/lib/domain/project/task-filter";

// Outlasts a visit to a task, but never a reload, and is never part of an address that could be shared.
let lastGiven: string | undefined;

/** Whether the lead has accepted what this label, disagreement or metadata filter shows them. */
export function useAcknowledgement(slug: string, filter: TaskFilter): [boolean, () => void] {
  const subject = JSON.stringify([useMe().id, slug, ...REVEALING_KEYS.map((key) => filter[key])]);
  const [given, setGiven] = useState(lastGiven);
  return [given === subject, () => setGiven((lastGiven = subject))];
}
