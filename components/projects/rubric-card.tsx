import type { ReactNode } from "react";
import { describeConditions } from "@/components/rubric/describe-condition";
import { SCOPE_TITLES } from "@/components/rubric/scopes";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { SCOPES } from "@/lib/domain/cells/sheet";
import { fieldsOf } from "@/lib/domain/rubric/fields";
import type { Field, Option, Rubric } from "@/lib/domain/rubric/schema";

function optionName({ type }: Field, { value, label }: Option): string {
  if (type === "ternary") return `${value === 1 ? "+1" : value} ${label}`;
  return type === "scale" ? `${value} ${label}` : label;
}

function Question({ rubric, field }: { rubric: Rubric; field: Field }): ReactNode {
  return (
    <div className="px-4 py-3 wrap-anywhere">
      <h4 className="font-medium">
        {field.label} {field.optional && <Badge>Optional</Badge>}
      </h4>
      <p className="text-[13px] text-muted">
        {field.question}
        {field.appliesWhen?.length
          ? ` Asked when ${describeConditions(rubric, field.scope, field.appliesWhen)}.`
          : ""}
      </p>
      {field.options && (
        <dl className="mt-2 grid grid-cols-[minmax(8rem,max-content)_1fr] gap-x-3 gap-y-1.5 text-[13px]/5">
          {field.options.map((option) => (
            <div key={String(option.value)} className="contents">
              <dt className="flex">
                <Badge tone={option.tone} className="max-w-52">
                  <span className="truncate">{optionName(field, option)}</span>
                </Badge>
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

export function RubricCard({ rubric, actions }: { rubric: Rubric; actions: ReactNode }): ReactNode {
  return (
    <Card flush title={`Rubric: ${rubric.name}`} actions={actions}>
      <div className="divide-y divide-line">
        {SCOPES.map((scope) => {
          const fields = fieldsOf(rubric, scope);
          return (
            fields.length > 0 && (
              <section key={scope} className="divide-y divide-line">
                <h3 className="bg-sunken/60 px-4 py-1.5 text-xs font-medium text-muted">
                  {SCOPE_TITLES[scope]}
                </h3>
                {fields.map((field) => (
                  <Question key={field.key} rubric={rubric} field={field} />
                ))}
              </section>
            )
          );
        })}
      </div>
    </Card>
  );
}
