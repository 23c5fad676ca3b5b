import { SquarePen } from "lucide-react";
import type { ReactNode } from "react";
import { lazyModule, useModule } from "@/components/text/lazy-module";
import { IconButton } from "@/components/ui/button";
import type { OpenPass } from "@/lib/client/work/types";
import { Definitions } from "../fields/definitions";
import { Keys } from "../help/keys";
import { useAdviceParts } from "./advice";
import { Answer } from "./answer";
import { betterFor, betterModule } from "./lazy-better";
import { suggestionModule } from "./lazy-suggestion";
import { PageHeading } from "./page-heading";
import { stepShortcuts } from "./shortcuts";
import { Stages } from "./stages";
import type { Labeling } from "./use-labeling";

const probing = lazyModule(() => import("@/components/probes/probing"));

interface PanelProps {
  labeling: Labeling;
  view: OpenPass;
  footer: ReactNode;
}

export function Panel({ labeling, view, footer }: PanelProps): ReactNode {
  const { board, page, question, place, go } = labeling;
  const compact = page.questions.length > 1;
  const shortcuts = stepShortcuts(labeling, view).filter(({ enabled }) => enabled);
  const { precedents, replies } = useAdviceParts(labeling, view.pass);
  const { suggestions, checks, id: passId } = view.pass;
  const { Suggestion } = useModule(suggestionModule, suggestions !== undefined) ?? {};
  const better = betterFor(view.pass);
  const { BetterActions } = useModule(betterModule, better !== undefined) ?? {};
  const { Probing } = useModule(probing, checks !== undefined && view.editable) ?? {};
  return (
    <>
      <Stages board={board} current={page.subject.scope} unseen={labeling.unseen} go={go} />
      <div
        role="group"
        aria-label="Questions"
        tabIndex={0}
        className="flex min-h-0 flex-1 flex-col overflow-y-auto -outline-offset-2 has-[>.sticky]:scroll-pt-36"
      >
        <PageHeading labeling={labeling} pass={view.pass} />
        {Suggestion && suggestions && <Suggestion labeling={labeling} suggestions={suggestions} />}
        {place.refused && !board.gaps.has(place.path) && board.cells[place.path]?.origin === "inherited" && (
          <p role="alert" className="mx-3 mt-1 rounded-md bg-warn-soft px-2 py-1 text-xs text-warn">
            This step inherits an error, and you had not seen it. Accept it, label it yourself, or carry the
            error to the end.
          </p>
        )}
        {page.questions.map((each) => (
          <Answer key={each.field.key} labeling={labeling} question={each} compact={compact} />
        ))}
        {compact && question && (
          <div className="relative mx-3 my-2 rounded-md bg-sunken p-2.5 [&_p:first-child]:pr-6">
            <Definitions field={question.field} subgoals={board.sheet.subgoals} agents={board.sheet.agents} />
            {labeling.mayEdit(question.path) && (
              <IconButton
                size="sm"
                label="Add a note"
                keys="N"
                className="absolute top-1 right-1"
                onClick={() => go({ path: question.path, note: true })}
              >
                <SquarePen />
              </IconButton>
            )}
          </div>
        )}
        {precedents}
        <div className="mt-auto p-1.5">
          {shortcuts.map(({ id, label, keys, run }) => (
            <button
              key={id}
              type="button"
              className="flex h-6 w-full items-center justify-between rounded-md px-1.5 text-xs text-muted hover:bg-sunken hover:text-ink"
              onClick={() => run()}
            >
              {label}
              <Keys binding={keys[0]} />
            </button>
          ))}
        </div>
      </div>
      {BetterActions && better && <BetterActions labeling={labeling} view={view} field={better} />}
      {Probing && checks && <Probing key={passId} labeling={labeling} passId={passId} checks={checks} />}
      {replies}
      <div className="flex shrink-0 flex-col gap-2 border-t p-3">{footer}</div>
    </>
  );
}
