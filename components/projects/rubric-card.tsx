import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { fieldsOf } from "@/lib/domain/rubric/fields";
import type { Field, Option, Rubric, Scope } from "@/lib/domain/rubric/schema";

const scopes: [Scope, string][] = [
  ["goal", "The goal, before any step is shown"],
  ["step", "Each step"],
  ["subgoal", "Each subgoal"],
  ["run", "The whole run"],
];

function optionName({ type }: Field, { value, label }: Option): string {
  if (type === "ternary") return `${value === 1 ? "+1" : value} ${label}`;
  return type === "scale" ? `${value} ${label}` : label;
}

function Question({ field }: { field: Field }): ReactNode {
  return (
    <div className="px-4 py-3">
      <h4 className="font-medium">
        {field.label} {field.optional && <Badge>Optional</Badge>}
      </h4>
      <p className="text-[13px] text-muted">{field.question}</p>
      {field.options && (
        <dl className="mt-2 grid grid-cols-[8rem_1fr] gap-x-3 gap-y-1.5 text-[13px]/5">
          {field.options.map((option) => (
            <div key={String(option.value)} className="contents">
              <dt className="flex">
                <Badge tone={option.tone}>{optionName(field, option)}</Badge>
              </dt>
              <dd>
                {option.definition} {option.note && <span className="text-muted">Needs a note.</span>}
              </dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

export function RubricCard({ rubric }: { rubric: Rubric }): ReactNode {
  return (
    <Card flush title="Rubric" actions={<Badge>{rubric.name}</Badge>}>
      <div className="divide-y divide-line">
        {scopes.map(([scope, title]) => {
          const fields = fieldsOf(rubric, scope);
          return (
            fields.length > 0 && (
              <section key={scope} className="divide-y divide-line">
                <h3 className="bg-sunken/60 px-4 py-1.5 text-xs font-medium text-muted">{title}</h3>
                {fields.map((field) => (
                  <Question key={field.key} field={field} />
                ))}
              </section>
            )
          );
        })}
      </div>
    </Card>
  );
}
