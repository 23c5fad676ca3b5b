import { keepPreviousData } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { useApi } from "@/lib/client/queries";
import { DISAGREEMENTS, type FilterKey } from "@/lib/domain/project/task-filter";
import { describeValue } from "@/lib/domain/rubric/fields";
import type { Field, Rubric } from "@/lib/domain/rubric/schema";
import { anyPath, DISAGREEMENT_NAMES, FILTER_NAMES } from "./words";

export interface Choice {
  value: string;
  label: string;
  hint?: string;
}

/** How far the person has got: a kind of filter and, for a label or metadata, the field or key. */
export interface Picked {
  kind?: FilterKey;
  subject?: Choice;
}

const KINDS = ["person", "policy", "label", "disagreement", "metadata", "import"] as const;
const SCOPES = { goal: "Goal", step: "Any step", subgoal: "Any subgoal", run: "Run" };
const PAUSE = 200;

function valuesOf(field: Field): Choice[] {
  const values = field.options?.map(({ value }) => value) ?? field.suggestions ?? [];
  return values.map((value) => ({ value: String(value), label: describeValue(field, value, []) }));
}

function knownChoices({ kind, subject }: Picked, rubric: Rubric): Choice[] {
  if (!kind) return KINDS.map((value) => ({ value, label: FILTER_NAMES[value] }));
  if (kind === "disagreement")
    return DISAGREEMENTS.map((value) => ({ value, label: DISAGREEMENT_NAMES[value] }));
  if (subject) return rubric.fields.filter((field) => anyPath(field) === subject.value).flatMap(valuesOf);
  return rubric.fields
    .filter(({ type }) => type !== "ranges" && type !== "step" && type !== "action")
    .map((field) => ({ value: anyPath(field), label: field.label, hint: SCOPES[field.scope] }));
}

/** What to offer next, narrowed by what has been typed. */
export function useChoices(
  picked: Picked,
  typed: string,
): { choices: Choice[]; loading: boolean; error?: string } {
  const { slug, rubric } = useProject();
  const { kind, subject } = picked;
  const of = (["person", "policy", "metadata", "import"] as const).find((each) => each === kind);
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setText(typed), PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  const query = useApi(
    "GET /projects/{slug}/tasks/suggestions",
    { slug, of, key: subject?.value, text },
    { enabled: of !== undefined, placeholderData: keepPreviousData },
  );

  const offered: Choice[] = of ? (query.data?.options ?? []) : knownChoices(picked, rubric);
  const choices = offered.filter(({ label }) => label.toLowerCase().includes(typed.toLowerCase()));
  const freeField = rubric.fields.some((field) => anyPath(field) === subject?.value && !field.options);
  const takesAny = kind === "metadata" || (kind === "label" && freeField);
  if (takesAny && typed && !choices.some(({ value }) => value === typed))
    choices.push({ value: typed, label: typed, hint: "As typed" });
  return {
    choices,
    loading: of !== undefined && (query.isFetching || text !== typed),
    error: query.error?.message,
  };
}
