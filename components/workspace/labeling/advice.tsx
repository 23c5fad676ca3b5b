import { type ReactNode, useState } from "react";
import { lazyModule } from "@/components/text/lazy-module";
import { useEarlyModule } from "@/components/text/use-early-module";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { PassView } from "@/lib/contracts/passes";
import { Keys } from "../help/keys";
import { ASK_SHORTCUT } from "./task-actions";
import { useAdvice } from "./use-advice";
import type { Labeling } from "./use-labeling";

const dialogs = lazyModule(() => import("./advice-dialogs"));

interface AdviceParts {
  /** For beside the field at hand. */
  precedents: ReactNode;
  /** How the person's questions stand, and the dialogs. */
  replies: ReactNode;
}

/** Precedents, and questions to a lead, without leaving the task. */
export function useAdviceParts({ question, step, page }: Labeling, pass: PassView): AdviceParts {
  const advice = useAdvice(pass.id);
  const [open, setOpen] = useState<"ask" | "browse">();
  const { AskDialog, BrowseDialog } = useEarlyModule(dialogs, open !== undefined) ?? {};
  function show(dialog: typeof open): void {
    // Tries again, where the code could not be fetched before.
    dialogs.load();
    setOpen(dialog);
  }
  const ask = (): void => show("ask");
  const browse = (): void => show("browse");
  function close(): void {
    if (open === "ask") advice.refresh();
    setOpen(undefined);
  }
  useShortcuts([
    { id: ASK_SHORTCUT, keys: ["shift+q"], label: "Ask a lead", group: "Task", run: ask },
    { id: "task.precedents", keys: ["shift+p"], label: "Precedents", group: "Task", run: browse },
  ]);

  const field = question && `${question.field.scope}.${question.field.key}`;
  const beside = advice.precedents.filter((each) => each.field === field);
  const answered = advice.questions.some(({ unread }) => unread);
  const waiting = advice.questions.some(({ status }) => status === "open");
  return {
    precedents: beside[0] && (
      <button
        type="button"
        className="mx-3 my-1 shrink-0 space-y-0.5 rounded-md border px-2.5 py-1.5 text-left text-xs hover:bg-sunken"
        onClick={browse}
      >
        <span className="flex items-center justify-between font-medium text-muted">
          Precedents ({beside[0].total}) <Keys binding="shift+p" />
        </span>
        {beside.map(({ title, answer }, position) => (
          <span key={position} className="line-clamp-2 wrap-anywhere">
            {title} <span className="text-muted">· {answer}</span>
          </span>
        ))}
      </button>
    ),
    replies: (
      <div aria-live="polite" className="shrink-0">
        {(answered || waiting) && (
          <button
            type="button"
            className={`flex h-7 w-full items-center justify-between border-t px-3 text-xs ${answered ? "bg-accent-soft font-medium text-accent" : "text-muted"}`}
            onClick={ask}
          >
            {answered ? "A lead answered your question" : "Your question is with the leads"}
            <Keys binding="shift+q" />
          </button>
        )}
        {open === "ask" && AskDialog && (
          <AskDialog
            pass={pass}
            question={question}
            step={page.subject.scope !== "goal" && pass.run?.steps.length ? step : undefined}
            earlier={advice.questions}
            onClose={close}
          />
        )}
        {open === "browse" && BrowseDialog && (
          <BrowseDialog pass={pass} field={beside[0]?.field} onClose={close} />
        )}
      </div>
    ),
  };
}
