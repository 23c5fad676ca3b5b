import type { ReactNode } from "react";
import { Checkbox, Input, Select, Textarea } from "@/components/ui/input";
import type { Problem } from "@/lib/domain/rubric/check/problem";
import { usesSubgoals } from "@/lib/domain/rubric/fields";
import type { Field, Option, Rubric } from "@/lib/domain/rubric/schema";
import { RowButtons, SettledInput } from "./controls";
import { changeField, changeOption, valueFor } from "./edits";
import { swapped } from "./identity";
import { errorAt, ProblemLine } from "./problems";

interface OptionRowProps {
  rubric: Rubric;
  field: Field;
  option: Option;
  /** Answers may be stored under these values, so none of them follows a name or is given to a new one. */
  published: Option[];
  problems: Problem[];
  onChange(rubric: Rubric): void;
}

export function OptionRow({
  rubric,
  field,
  option,
  published,
  problems,
  onChange,
}: OptionRowProps): ReactNode {
  const { type, scope, options = [] } = field;
  const { value, label, definition, tone, note, flagsSubgoals } = option;
  const others = options.filter((other) => other !== option);
  const change = (part: Partial<Option>): void => onChange(changeOption(rubric, field, option, part));
  const setOptions = (next: Option[]): void => onChange(changeField(rubric, field, { options: next }));
  const taken = [...others, ...published];
  const follows = type === "choice" && value === valueFor(label, taken);
  const invalid = (part: string): true | undefined => (errorAt(problems, part) ? true : undefined);
  const position = options.indexOf(option) + 1;

  return (
    <div role="group" aria-label={`Value ${position}`} className="space-y-1.5 p-2.5">
      <div className="flex flex-wrap items-center gap-1.5">
        <Input
          aria-label="Name of the value"
          aria-invalid={invalid("label")}
          placeholder="Name"
          className="min-w-32 flex-1 font-medium"
          value={label}
          onChange={({ target }) =>
            change({ label: target.value, ...(follows && { value: valueFor(target.value, taken) }) })
          }
        />
        <div className="w-32">
          <SettledInput
            aria-label="Stored as"
            title="What is stored and exported"
            aria-invalid={invalid("value")}
            disabled={type !== "choice" && type !== "scale"}
            value={String(value)}
            onSettle={(text) =>
              change({ value: type === "scale" && /^-?\d{1,9}$/.test(text) ? Number(text) : text })
            }
          />
        </div>
        <Select
          aria-label="Colour"
          value={tone ?? ""}
          onChange={({ target }) => change({ tone: (target.value || undefined) as Option["tone"] })}
        >
          <option value="">Plain</option>
          <option value="good">Good</option>
          <option value="neutral">Neutral</option>
          <option value="bad">Bad</option>
        </Select>
        <RowButtons
          name={`value ${position}`}
          item={option}
          among={options}
          onSwap={(other) => setOptions(swapped(options, option, other))}
          onRemove={() => setOptions(others)}
        />
      </div>
      <Textarea
        aria-label="Definition"
        aria-invalid={invalid("definition")}
        placeholder="When is this the right answer?"
        rows={1}
        className="min-h-8 text-[13px]"
        value={definition}
        onChange={({ target }) => change({ definition: target.value })}
      />
      <div className="flex min-h-6 flex-wrap items-center gap-x-3 gap-y-1.5 text-[13px]">
        <Checkbox
          label="Needs a note"
          checked={note !== undefined}
          onChange={({ target }) => change({ note: target.checked ? "Say why." : undefined })}
        />
        {note !== undefined && (
          <Input
            aria-label="What the note should say"
            aria-invalid={invalid("note")}
            className="min-w-40 flex-1"
            value={note}
            onChange={({ target }) => change({ note: target.value })}
          />
        )}
        {(flagsSubgoals || (scope === "goal" && usesSubgoals(rubric))) && (
          <Checkbox
            label="Flags the subgoal list to a lead"
            checked={Boolean(flagsSubgoals)}
            onChange={({ target }) => change({ flagsSubgoals: target.checked || undefined })}
          />
        )}
      </div>
      <ProblemLine>{problems.map(({ message }) => message).join(" ")}</ProblemLine>
    </div>
  );
}
