import type { PassRole } from "@/lib/domain/project/roles";

export const ROLE_NAMES: Record<PassRole, string> = {
  annotator: "Annotator",
  reviewer: "Reviewer",
  auditor: "Auditor",
};

export const number = (value: number): string => value.toLocaleString("en");

export function count(value: number, noun: string): string {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}
