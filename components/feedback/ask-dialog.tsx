import { type ReactNode, useEffect, useState } from "react";
import { api } from "@/lib/client/api";
import type { OwnQuestion } from "@/lib/contracts/feedback";
import type { PassView } from "@/lib/contracts/passes";
import type { Question } from "@/lib/domain/cells/sheet";
import { Exchange } from "./exchange";
import { WriteDialog } from "./write-dialog";

interface AskDialogProps {
  pass: PassView;
  /** The field at hand, and the step in view. */
  question: Question | undefined;
  step: number | undefined;
  earlier: OwnQuestion[];
  onClose(): void;
}

/** Asks from the workspace, and shows the answers to what was asked before. */
export function AskDialog({ pass, earlier, onClose, ...place }: AskDialogProps): ReactNode {
  // The run may be playing behind the dialog.
  const [{ question, step }] = useState(place);
  const unread = earlier.some((each) => each.unread);
  useEffect(() => {
    // If this fails, the panel goes on offering the answer.
    if (unread) api("POST /passes/{id}/help/read", { id: pass.id }).catch(() => {});
  }, [pass.id, unread]);
  const about = [
    "this task",
    step !== undefined && `step ${step + 1}`,
    question && `“${question.field.label}”`,
  ];
  return (
    <WriteDialog
      about={pass.id}
      title="Ask a lead"
      description={`About ${about.filter(Boolean).join(", ")}. Carry on meanwhile: the answer shows here.`}
      label="Your question"
      action="Send the question"
      send={(text) => api("POST /passes/{id}/questions", { id: pass.id, path: question?.path, step, text })}
      onClose={onClose}
    >
      {earlier.length > 0 && (
        <ul aria-label="Your earlier questions" className="mt-4 -mb-3">
          {earlier
            .toSorted((a, b) => Number(b.unread) - Number(a.unread))
            .map((each) => (
              <li key={each.id} className="flex flex-col gap-2 border-t py-3">
                <Exchange question={each} />
              </li>
            ))}
        </ul>
      )}
    </WriteDialog>
  );
}
