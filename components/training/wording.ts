import type { BadgeTone } from "@/components/ui/badge";
import type { ExerciseKind, Standing } from "@/lib/domain/training/kinds";

export const EXERCISE_NAMES: Record<ExerciseKind, string> = {
  practice: "Practice",
  exam: "Exam",
  check: "Hidden check",
  pilot: "Pilot",
};

export const STANDING_WORDS: Record<Standing, [label: string, tone: BadgeTone]> = {
  active: ["Working", "good"],
  qualifying: ["Qualifying", "neutral"],
  failed: ["Failed the exam", "warn"],
  paused: ["Paused", "bad"],
};
