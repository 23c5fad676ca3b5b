import clsx from "clsx";
import { ChevronRight, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { useProject } from "@/components/shell/use-project";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import type { Problem } from "@/lib/domain/rubric/check/problem";
import { fieldsOf, findField } from "@/lib/domain/rubric/fields";
import { stepLabelFields } from "@/lib/domain/rubric/presets/ternary";
import type { Field, Rubric, Scope } from "@/lib/domain/rubric/schema";
import { RUBRIC_LIMITS, TYPE_NAMES } from "@/lib/domain/rubric/types";
import { count } from "@/lib/domain/wording";
import { RowButtons } from "./controls";
import { describeConditions } from "./describe-condition";
import { newField, removeField } from "./edits";
import { FieldEditor } from "./field-editor";
import { idOf, swapped } from "./identity";
import { under } from "./problems";
import { SCOPE_TITLES } from "./scopes";

interface ScopeCardProps {
  rubric: Rubric;
  scope: Scope;
  problems: Problem[];
  /** The id of the one field that is unfolded. */
  open: number | undefined;
  onOpen(field?: Field): void;
  onChange(rubric: Rubric): void;
}

function FieldRow({
  field,
  rubric,
  scope,
  problems,
  open,
  onOpen,
  onChange,
}: ScopeCardProps & { field: Field }): ReactNode {
  const own = under(problems, "fields", rubric.fields.indexOf(field));
  const unfolded = open === idOf(field);
  const name = field.label.trim() || "New field";
  const asked = field.appliesWhen?.length
    ? `, when ${describeConditions(rubric, scope, field.appliesWhen)}`
    : "";
  function remove(): void {
    onChange(removeField(rubric, field));
    toast(`${name} is removed from the draft`, {
      action: { label: "Undo", onClick: () => onChange(rubric) },
    });
  }
  return (
    <div
      role="group"
      aria-label={`Field: ${name}`}
      className={clsx(unfolded && "shadow-[inset_2px_0_var(--gold)]")}
    >
      <div className="flex items-center pr-2">
        <button
          type="button"
          aria-expanded={unfolded}
          className="flex h-11 min-w-0 flex-1 items-center gap-2 pr-2 pl-3 text-left -outline-offset-2"
          onClick={() => onOpen(unfolded ? undefined : field)}
        >
          <ChevronRight aria-hidden className={clsx("size-4 shrink-0 text-muted", unfolded && "rotate-90")} />
          <span className="max-w-1/2 shrink-0 truncate font-medium">{name}</span>{" "}
          <span className="mr-auto truncate text-[13px] text-muted">{TYPE_NAMES[field.type] + asked}</span>{" "}
          {own.length > 0 && <Badge tone="bad">{count(own.length, "problem")}</Badge>}
        </button>
        <RowButtons
          name={name}
          item={field}
          among={fieldsOf(rubric, scope)}
          onSwap={(other) => onChange({ ...rubric, fields: swapped(rubric.fields, field, other) })}
          onRemove={remove}
        />
      </div>
      {unfolded && <FieldEditor rubric={rubric} field={field} problems={own} onChange={onChange} />}
    </div>
  );
}

export function ScopeCard(props: ScopeCardProps): ReactNode {
  const { rubric, scope, onOpen, onChange } = props;
  const fields = fieldsOf(rubric, scope);
  const published = fieldsOf(useProject().rubric, scope);
  function add(added: Field[]): void {
    const last = fields.at(-1);
    const at = last ? rubric.fields.indexOf(last) + 1 : rubric.fields.length;
    onChange({ ...rubric, fields: rubric.fields.toSpliced(at, 0, ...added) });
    onOpen(added[0]);
  }
  const lacking = stepLabelFields.filter(({ key }) => !findField(rubric, "step", key));
  const actions = rubric.fields.length < RUBRIC_LIMITS.fields && (
    <>
      {scope === "step" && !findField(rubric, "step", "label") && (
        <Button
          size="sm"
          variant="ghost"
          title="Correct, neutral or wrong, with error propagation"
          onClick={() => add(structuredClone(lacking))}
        >
          Add the step label
        </Button>
      )}
      <Button
        size="sm"
        aria-label={`Add a field: ${scope}`}
        onClick={() => add([newField(scope, [...fields, ...published])])}
      >
        <Plus /> Add a field
      </Button>
    </>
  );
  return (
    <Card flush title={SCOPE_TITLES[scope]} actions={actions}>
      {fields.length > 0 && (
        <div className="divide-y">
          {fields.map((field) => (
            <FieldRow key={idOf(field)} field={field} {...props} />
          ))}
        </div>
      )}
    </Card>
  );
}
