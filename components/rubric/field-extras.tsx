import type { ReactNode } from "react";
import { Field as Labelled } from "@/components/ui/field";
import { Checkbox, Select, Textarea } from "@/components/ui/input";
import type { Problem } from "@/lib/domain/rubric/check/problem";
import type { Field } from "@/lib/domain/rubric/schema";
import { errorAt, ProblemLine } from "./problems";

interface ExtrasProps {
  field: Field;
  problems: Problem[];
  change(part: Partial<Field>): void;
}

/** Each shows where the type has it, and also where a file has put it by mistake, so that it can be cleared. */
export function FieldExtras({ field, problems, change }: ExtrasProps): ReactNode {
  const { scope, type, options = [], routine, suggestions, derive, optional, compared } = field;
  const derivable = scope === "subgoal" && (type === "count" || type === "ranges");
  return (
    <>
      <div className="grid gap-3 sm:grid-cols-2">
        <div>
          <Checkbox
            label="Optional"
            hint="A pass can be submitted without it."
            checked={Boolean(optional)}
            onChange={({ target }) => change({ optional: target.checked || undefined })}
          />
          <ProblemLine>{errorAt(problems, "optional")}</ProblemLine>
        </div>
        <div>
          <Checkbox
            label="Compared"
            hint={
              type === "text"
                ? "Text agrees only if it is the same to the letter."
                : "It counts at the gate and in agreement."
            }
            checked={compared !== false}
            onChange={({ target }) => change({ compared: target.checked ? undefined : false })}
          />
          <ProblemLine>{errorAt(problems, "compared")}</ProblemLine>
        </div>
        {(derivable || derive) && (
          <div>
            <Checkbox
              label="Taken from the steps"
              hint="Filled in from the steps that target the subgoal."
              checked={Boolean(derive)}
              onChange={({ target }) =>
                change({ derive: target.checked ? (type === "ranges" ? "ranges" : "attempts") : undefined })
              }
            />
            <ProblemLine>{errorAt(problems, "derive")}</ProblemLine>
          </div>
        )}
        {((scope === "step" && options.length > 0) || errorAt(problems, "routine")) && (
          <Labelled
            label="Routine answer"
            hint="What Space gives a step with nothing to remark."
            error={errorAt(problems, "routine")}
          >
            <Select
              value={routine === undefined ? "" : options.findIndex(({ value }) => value === routine)}
              onChange={({ target }) =>
                change({ routine: target.value ? options[Number(target.value)]?.value : undefined })
              }
            >
              <option value="">None</option>
              {errorAt(problems, "routine") && <option value={-1}>{String(routine)}</option>}
              {options.map(({ label }, index) => (
                <option key={index} value={index}>
                  {label}
                </option>
              ))}
            </Select>
          </Labelled>
        )}
      </div>
      {(type === "text" || suggestions) && (
        <Labelled
          label="Suggestions"
          hint="One a line, offered while typing."
          error={errorAt(problems, "suggestions")}
        >
          <Textarea
            key={suggestions?.join("\n")}
            defaultValue={suggestions?.join("\n")}
            onBlur={({ target }) => {
              const lines = [...new Set(target.value.split("\n").flatMap((line) => line.trim() || []))];
              change({ suggestions: lines.length > 0 ? lines : undefined });
            }}
          />
        </Labelled>
      )}
    </>
  );
}
