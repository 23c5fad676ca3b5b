import type { JudgeScope } from "@/lib/domain/judges/terms";
import { number } from "@/lib/domain/wording";

export const SCOPE_NAMES: Record<JudgeScope, string> = {
  tuning: "Tuning split",
  "held-back": "Held-back split",
  unlabelled: "Runs without gold",
};

export const times = (value: number): string => ["never", "once", "twice"][value] ?? `${number(value)} times`;
