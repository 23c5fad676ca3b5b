import type { FieldAgreement } from "@/lib/contracts/reports";

const SHOWN = 4;

/** The step label and the fields with least agreement, in the rubric's order. */
export function headlineFields(fields: FieldAgreement[]): FieldAgreement[] {
  const rank = ({ scope, key, all }: FieldAgreement): number =>
    scope === "step" && key === "label" ? -1 : (all.percent.value ?? 2);
  const first = fields.toSorted((a, b) => rank(a) - rank(b)).slice(0, SHOWN);
  return fields.filter((field) => first.includes(field));
}
