import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Select } from "@/components/ui/input";
import type { Problem } from "@/lib/domain/rubric/check/problem";
import { describeValue, fieldsOf, findField, optionsOf } from "@/lib/domain/rubric/fields";
import type { Condition, Field, Rubric, Scope } from "@/lib/domain/rubric/schema";
import { RUBRIC_LIMITS } from "@/lib/domain/rubric/types";
import { Ticks } from "./controls";
import { errorAt, ProblemLine } from "./problems";

interface ConditionsProps {
  rubric: Rubric;
  scope: Scope;
  /** The fields that a condition here may test. */
  readable: Field[];
  conditions: Condition[];
  problems: Problem[];
  onChange(conditions: Condition[]): void;
}

function subjectOf(condition: Condition): string {
  if ("field" in condition) return condition.field;
  return "stepHas" in condition ? ":reasoning" : `:${condition.noStepWith}:`;
}

/** What can be tested, each with the condition that choosing it starts from. */
function startsOf({ rubric, scope, readable }: ConditionsProps): { label: string; condition: Condition }[] {
  const ofFields = readable
    .filter(({ type }) => type !== "ranges" && type !== "action")
    .map(({ key, label, options }) => ({
      label: label || key,
      condition: options ? { field: key, in: [] } : { field: key, notIn: [] },
    }));
  const flags = scope === "subgoal" ? fieldsOf(rubric, "step").filter(({ type }) => type === "boolean") : [];
  return [
    ...ofFields,
    ...(scope === "step"
      ? [{ label: "The step has reasoning", condition: { stepHas: "reasoning" as const } }]
      : []),
    ...flags.map(({ key, label }) => ({
      label: `No step on it has ${label}`,
      condition: { noStepWith: key },
    })),
  ];
}

interface TestProps {
  field: Field | undefined;
  condition: Extract<Condition, { field: string }>;
  onChange(condition: Condition): void;
}

function Test({ field, condition, onChange }: TestProps): ReactNode {
  const options = field ? optionsOf(field, []) : [];
  const values = "in" in condition ? condition.in : condition.notIn;
  const test = "in" in condition ? "in" : "notIn";
  const set = (to: string, list: typeof values): void =>
    onChange(to === "in" ? { field: condition.field, in: list } : { field: condition.field, notIn: list });
  if (options.length === 0 && values.length === 0 && test === "notIn")
    return <span className="py-1.5">is answered</span>;
  return (
    <>
      <Select aria-label="Test" value={test} onChange={({ target }) => set(target.value, values)}>
        <option value="in">is</option>
        <option value="notIn">is answered, but not</option>
      </Select>
      <Ticks
        label="Values"
        choices={options.map(({ value }) => ({ value, label: field ? describeValue(field, value, []) : "" }))}
        ticked={values}
        onChange={(list) => set(test, list)}
      />
    </>
  );
}

export function ConditionsEditor(props: ConditionsProps): ReactNode {
  const { rubric, scope, conditions, problems, onChange } = props;
  const starts = startsOf(props);
  const [first] = starts;
  return (
    <div className="space-y-2">
      {conditions.map((condition, index) => {
        const subject = subjectOf(condition);
        const field = "field" in condition ? findField(rubric, scope, condition.field) : undefined;
        const replace = (next?: Condition): void => next && onChange(conditions.with(index, next));
        return (
          <div key={index} role="group" aria-label={`Condition ${index + 1}`} className="space-y-1">
            <div className="flex items-start gap-1">
              <div className="flex min-w-0 flex-1 flex-wrap items-start gap-1.5">
                {index > 0 && <span className="py-1.5 text-muted">and</span>}
                <Select
                  aria-label="Depends on"
                  className="max-w-64"
                  value={subject}
                  onChange={({ target }) =>
                    replace(starts.find((each) => subjectOf(each.condition) === target.value)?.condition)
                  }
                >
                  {!starts.some((each) => subjectOf(each.condition) === subject) && (
                    <option value={subject}>{field?.label ?? subject.replaceAll(":", "")}</option>
                  )}
                  {starts.map((each, at) => (
                    <option key={at} value={subjectOf(each.condition)}>
                      {each.label}
                    </option>
                  ))}
                </Select>
                {"field" in condition && <Test field={field} condition={condition} onChange={replace} />}
              </div>
              <IconButton
                label={`Remove condition ${index + 1}`}
                onClick={() => onChange(conditions.toSpliced(index, 1))}
              >
                <X />
              </IconButton>
            </div>
            <ProblemLine>{errorAt(problems, index)}</ProblemLine>
          </div>
        );
      })}
      <ProblemLine>{errorAt(problems)}</ProblemLine>
      {first && conditions.length < RUBRIC_LIMITS.conditions && (
        <Button size="sm" onClick={() => onChange([...conditions, first.condition])}>
          <Plus /> Add a condition
        </Button>
      )}
    </div>
  );
}
