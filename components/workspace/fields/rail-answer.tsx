import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { Cells } from "@/lib/domain/cells/cell";
import { pathOf } from "@/lib/domain/cells/path";
import { fieldsOf, hasStepLabel } from "@/lib/domain/rubric/fields";
import type { Option, Rubric } from "@/lib/domain/rubric/schema";

function tag(text: string, title: string, tone: Option["tone"] | "accent"): ReactNode {
  return (
    <Badge tone={tone} title={title} className="max-w-21">
      <span className="truncate">{text}</span>
    </Badge>
  );
}

/** Beside a step in the list: that an answer names it or, where there is no step label to show, its first answer. */
export function railAnswer(rubric: Rubric, cells: Cells, step: number): ReactNode {
  const naming = fieldsOf(rubric, "run").find(
    ({ type, key }) => type === "step" && cells[pathOf({ scope: "run" }, key)]?.value === step,
  );
  if (naming) return tag(naming.label.split(" ")[0] ?? "", naming.label, "accent");
  const field = hasStepLabel(rubric) ? undefined : fieldsOf(rubric, "step").find(({ options }) => options);
  const value = field && cells[pathOf({ scope: "step", step }, field.key)]?.value;
  const option = field?.options?.find((each) => each.value === value);
  if (!field || !option) return null;
  const short = field.type === "scale" ? String(value) : (option.label.split(" ")[0] ?? "");
  return tag(short, `${field.label}: ${option.label}`, option.tone);
}
