import { Scale } from "lucide-react";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { subjectName } from "@/components/comparison/rows";
import { PrecedentDialog } from "@/components/precedents/precedent-dialog";
import { Button } from "@/components/ui/button";
import { useAction, useApi } from "@/lib/client/queries";
import type { Cell, Value } from "@/lib/domain/cells/cell";
import type { Question, Sheet } from "@/lib/domain/cells/sheet";
import { describeValue } from "@/lib/domain/rubric/fields";

export function rulingInWords(sheet: Sheet, { subject, field }: Question, value: Value | undefined): string {
  const ruling =
    value === undefined ? "still to be ruled on" : `“${describeValue(field, value, sheet.subgoals)}”`;
  return `${subjectName(sheet, subject)}: ${field.label} is ${ruling}.`;
}

interface MakePrecedentProps {
  slug: string;
  taskId: string;
  sheet: Sheet;
  question: Question;
  cell: Cell;
  /** The two sides differed on it, so it is the likeliest to be wanted. */
  contested: boolean;
}

/** Beside a gold answer: makes a precedent of it, or edits the one that it is. */
export function MakePrecedent({
  slug,
  taskId,
  sheet,
  question,
  cell,
  contested,
}: MakePrecedentProps): ReactNode {
  const { path } = question;
  const [open, setOpen] = useState(false);
  const made = useApi("GET /projects/{slug}/precedents", { slug, task: taskId }, { staleTime: 60_000 });
  const existing = made.data?.precedents.find(({ topic }) => topic.path === path);
  function done(): void {
    setOpen(false);
    toast.success("Precedent saved");
  }
  const create = useAction("POST /projects/{slug}/precedents", done);
  const update = useAction("PATCH /precedents/{id}", done);
  const label = existing ? "Edit the precedent" : "Make a precedent";
  const plain = !existing && !contested;
  return (
    <>
      <Button
        size="sm"
        variant="ghost"
        aria-label={label}
        title={label}
        className={`h-6! px-1.5! ${plain ? "absolute top-0 right-0 opacity-0 group-hover:opacity-100 focus-visible:opacity-100" : "-ml-1.5 self-start"}`}
        onClick={() => setOpen(true)}
      >
        <Scale className={existing && "text-accent"} /> {!plain && label}
      </Button>
      {open && (
        <PrecedentDialog
          title={label}
          description={rulingInWords(sheet, question, cell.value)}
          action="Save"
          wording={existing ?? { reasoning: cell.note }}
          request={existing ? update : create}
          onSave={(wording) =>
            existing
              ? update.mutate({ id: existing.id, ...wording })
              : create.mutate({ slug, taskId, path, ...wording })
          }
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
