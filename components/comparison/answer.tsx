import clsx from "clsx";
import type { ReactNode } from "react";
import { LabelMark } from "@/components/ui/label-mark";
import { EvidenceChips } from "@/components/workspace/fields/evidence-chips";
import { originOf } from "@/components/workspace/task-viewer";
import type { Cell, Evidence } from "@/lib/domain/cells/cell";
import type { Sheet } from "@/lib/domain/cells/sheet";
import { describeValue } from "@/lib/domain/rubric/fields";
import type { Field } from "@/lib/domain/rubric/schema";
import { asLabel } from "@/lib/domain/cells/propagation";

const TONES = { good: "text-good", neutral: "text-neutral", bad: "text-bad" };

interface AnswerProps {
  sheet: Sheet;
  field: Field;
  cell: Cell | null | undefined;
}

export function Answer({ sheet, field, cell }: AnswerProps): ReactNode {
  if (!cell) return <span className="text-xs/5 text-muted">No answer</span>;
  const option = field.options?.find(({ value }) => value === cell.value);
  const { origin, root = null } = cell;
  const source = origin && origin !== "derived" && originOf({ label: null, origin, root });
  return (
    <span
      className="inline-flex min-w-0 flex-wrap items-center gap-x-1.5 text-[13px]/5"
      title={option?.definition}
    >
      {field.type === "ternary" && (
        <span aria-hidden className="flex">
          <LabelMark value={asLabel(cell.value)} inherited={origin === "inherited"} size={14} />
        </span>
      )}
      <span className={clsx("min-w-0 font-medium wrap-anywhere", option?.tone && TONES[option.tone])}>
        {describeValue(field, cell.value, sheet.subgoals)}
      </span>
      {source && <span className="text-xs text-muted">{source}</span>}
    </span>
  );
}

interface GroundsProps {
  cell: Cell | null | undefined;
  /** Shortens a long note. */
  brief?: boolean;
  onShow(evidence: Evidence): void;
}

/** The note and the evidence behind an answer. */
export function Grounds({ cell, brief, onShow }: GroundsProps): ReactNode {
  return (
    <>
      {cell?.note && (
        <p className={clsx("text-xs/4.5 whitespace-pre-wrap wrap-anywhere", brief && "line-clamp-4")}>
          {cell.note}
        </p>
      )}
      <EvidenceChips evidence={cell?.evidence} onShow={onShow} />
    </>
  );
}

export function Said({ by, children }: { by: string; children: string | null | undefined }): ReactNode {
  if (!children?.trim()) return null;
  return (
    <p className="text-xs/4.5 whitespace-pre-wrap wrap-anywhere">
      <span className="font-medium text-muted">{by}: </span>
      {children}
    </p>
  );
}
