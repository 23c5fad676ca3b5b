import { NO_SUBGOAL } from "@/lib/domain/cells/values";
import { optionsOf } from "@/lib/domain/rubric/fields";
import type { Field, Option } from "@/lib/domain/rubric/schema";
import type { Subgoal } from "@/lib/domain/trajectory/subgoals";

export interface Choice extends Option {
  /** The digit that picks it. Past the ninth option there is none. */
  digit?: string;
}

const isDigit = (value: unknown): boolean => /^\d$/.test(String(value));

function digitOf(field: Field, { value }: Option, position: number): string | undefined {
  if (field.type === "subgoal" && value === NO_SUBGOAL) return "0";
  const ownDigits = field.type === "scale" && field.options?.every((option) => isDigit(option.value));
  const digit = ownDigits ? value : position + 1;
  return isDigit(digit) ? String(digit) : undefined;
}

export function choicesOf(field: Field, subgoals: Subgoal[], agents?: string[]): Choice[] {
  return optionsOf(field, subgoals, agents).map((option, position) => ({
    ...option,
    digit: digitOf(field, option, position),
  }));
}
