import { Plus } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { Field as Labelled } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { typesFor } from "@/lib/domain/rubric/check";
import { meaningOfKey } from "@/lib/domain/rubric/check/known-keys";
import type { Problem } from "@/lib/domain/rubric/check/problem";
import { betterField, fieldsOf } from "@/lib/domain/rubric/fields";
import type { Field, Rubric } from "@/lib/domain/rubric/schema";
import { withBetterActions } from "@/lib/domain/rubric/better";
import { type FieldType, hasOptions, TYPE_NAMES } from "@/lib/domain/rubric/types";
import { ConditionsEditor } from "./conditions-editor";
import { SettledInput } from "./controls";
import { asType, changeField, keyFor, newOption } from "./edits";
import { FieldExtras } from "./field-extras";
import { idOf } from "./identity";
import { OptionRow } from "./option-row";
import { errorAt, ProblemLine, under } from "./problems";

interface FieldEditorProps {
  rubric: Rubric;
  field: Field;
  problems: Problem[];
  onChange(rubric: Rubric): void;
}

const TYPE_ORDER = Object.keys(TYPE_NAMES) as FieldType[];

export function FieldEditor({ rubric, field, problems, onChange }: FieldEditorProps): ReactNode {
  const { scope, key, label, question, type, options, appliesWhen = [] } = field;
  const inUse = fieldsOf(useProject().rubric, scope);
  const published = inUse.find((each) => each.key === key);
  const siblings = fieldsOf(rubric, scope);
  const others = [...siblings.filter((other) => other !== field), ...inUse];
  const change = (part: Partial<Field>): void => onChange(changeField(rubric, field, part));
  // Once answers may be stored under the key, renaming the field leaves it alone.
  const follows = !published && type !== "action" && key === keyFor(label, scope, others);
  const another = newOption(field, published?.options ?? []);
  const meaning = meaningOfKey(scope, key);
  // The arrow keys change a list's choice as they pass over it, which must not cost the definitions.
  const earlier = useRef<Partial<Record<FieldType, Partial<Field>>>>({});
  // A better action brings its own key, wording and rules.
  const beforeAction = useRef<Partial<Field>>(undefined);
  function changeType(to: FieldType): void {
    const { compared, routine, derive, suggestions, optional } = field;
    earlier.current[type] = { options, compared, routine, derive, suggestions };
    const own = { key, label, question, optional, appliesWhen: field.appliesWhen };
    const standard = to === "action" && betterField(withBetterActions(rubric, true));
    const back = type === "action" && beforeAction.current;
    if (standard) beforeAction.current = own;
    change({ ...asType(to), ...standard, ...back, ...earlier.current[to] });
  }

  return (
    <div className="space-y-4 px-4 pt-1 pb-4">
      <div className="grid gap-3 sm:grid-cols-3">
        <Labelled label="Name" error={errorAt(problems, "label")}>
          <Input
            autoFocus={!label}
            autoComplete="off"
            placeholder="Tool choice"
            value={label}
            onChange={({ target }) =>
              change({ label: target.value, ...(follows && { key: keyFor(target.value, scope, others) }) })
            }
          />
        </Labelled>
        <Labelled label="Answer" error={errorAt(problems, "type")}>
          <Select value={type} onChange={({ target }) => changeType(target.value as FieldType)}>
            {TYPE_ORDER.filter((each) => each === type || typesFor(scope).includes(each)).map((each) => (
              <option key={each} value={each}>
                {TYPE_NAMES[each]}
              </option>
            ))}
          </Select>
        </Labelled>
        <Labelled
          label="Key"
          hint={
            meaning
              ? `This key makes it ${meaning}.`
              : published
                ? "Another key makes it another field."
                : "Its name in exports."
          }
          error={errorAt(problems, "key")}
        >
          <SettledInput value={key} onSettle={(text) => change({ key: text })} />
        </Labelled>
      </div>
      <Labelled label="Question" error={errorAt(problems, "question")}>
        <Input
          autoComplete="off"
          placeholder="Did the agent pick the right tool?"
          value={question}
          onChange={({ target }) => change({ question: target.value })}
        />
      </Labelled>

      {(options || hasOptions(type)) && (
        <fieldset className="min-w-0 space-y-2">
          <legend className="text-[13px] font-medium">Values</legend>
          <p className="text-xs text-muted">
            Each has a name that people see, what exports store, a colour and a definition.
          </p>
          <div className="divide-y rounded-md border bg-canvas empty:hidden">
            {options?.map((option, index) => (
              <OptionRow
                key={idOf(option)}
                rubric={rubric}
                field={field}
                option={option}
                published={published?.options ?? []}
                problems={under(problems, "options", index)}
                onChange={onChange}
              />
            ))}
          </div>
          <ProblemLine>{errorAt(problems, "options")}</ProblemLine>
          {another && (
            <Button size="sm" onClick={() => change({ options: [...(options ?? []), another] })}>
              <Plus /> Add a value
            </Button>
          )}
          {!hasOptions(type) && (
            <Button size="sm" onClick={() => change({ options: undefined })}>
              Remove the values
            </Button>
          )}
        </fieldset>
      )}

      <fieldset className="min-w-0 space-y-2">
        <legend className="text-[13px] font-medium">
          {appliesWhen.length > 0 ? "Asked only when" : "Always asked"}
        </legend>
        <ConditionsEditor
          rubric={rubric}
          scope={scope}
          readable={scope === "goal" ? [] : siblings.slice(0, siblings.indexOf(field))}
          conditions={appliesWhen}
          problems={under(problems, "appliesWhen")}
          onChange={(conditions) => change({ appliesWhen: conditions.length > 0 ? conditions : undefined })}
        />
      </fieldset>
      <FieldExtras field={field} problems={problems} change={change} />
    </div>
  );
}
