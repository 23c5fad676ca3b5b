import clsx from "clsx";
import { Check, EqualNot } from "lucide-react";
import type { ReactNode } from "react";
import { LabelMark } from "@/components/ui/label-mark";
import { labelPath } from "@/lib/domain/cells/path";
import { questionAt, type Sheet } from "@/lib/domain/cells/sheet";
import type { Row } from "@/lib/domain/review/schema";
import { describeValue } from "@/lib/domain/rubric/fields";
import { asLabel } from "@/lib/domain/cells/propagation";
import { ownStep, type SideNames, SIDES } from "./rows";

interface Marks {
  sheet: Sheet;
  names: SideNames;
  differences: Row[];
  isClosed(path: string): boolean;
}

function describe({ sheet, names }: Marks, row: Row): string {
  const field = questionAt(sheet, row.path)?.field;
  const sides = SIDES.map(
    (side) => field && row[side] && `${names[side]} ${describeValue(field, row[side].value, sheet.subgoals)}`,
  );
  return `${field?.label}: ${sides.join(", ")}`;
}

/** Marks each disputed step with the second side's label, and the number of other answers that differ. */
export function railMarks(marks: Marks): (step: number) => ReactNode {
  return function railMark(step) {
    const rows = marks.differences.filter(({ path }) => ownStep(path) === step);
    if (rows.length === 0) return null;
    const label = rows.find(({ path }) => path === labelPath(step))?.reviewer;
    const others = rows.length - (label ? 1 : 0);
    const closed = rows.every(({ path }) => marks.isClosed(path));
    const Icon = closed ? Check : EqualNot;
    const words = `${closed ? "Resolved" : "Disputed"}. ${rows.map((row) => describe(marks, row)).join(". ")}`;
    return (
      <span
        role="img"
        aria-label={words}
        title={words}
        className={clsx(
          "flex h-5 shrink-0 items-center gap-0.5 rounded-sm px-1 font-medium tabular-nums",
          closed ? "bg-sunken text-muted" : "bg-warn-soft text-warn",
        )}
      >
        <Icon aria-hidden className="size-3" />
        {label && !closed && (
          <LabelMark value={asLabel(label.value)} inherited={label.origin === "inherited"} size={14} />
        )}
        {others > 0 && !closed && (label ? `+${others}` : others)}
      </span>
    );
  };
}
