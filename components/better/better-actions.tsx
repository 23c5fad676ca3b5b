import { useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/states";
import { Keys } from "@/components/workspace/help/keys";
import type { Labeling } from "@/components/workspace/labeling/use-labeling";
import { api } from "@/lib/client/api";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import { useStateFor } from "@/lib/client/use-state-for";
import type { OpenPass } from "@/lib/client/work/types";
import { parsePath, pathOf } from "@/lib/domain/cells/path";
import { holds } from "@/lib/domain/cells/sheet";
import { describeValue } from "@/lib/domain/rubric/fields";
import type { Field } from "@/lib/domain/rubric/schema";
import { EditorDialog, type EditorDialogProps } from "./editor-dialog";

/** A long step comes cut short, and a better action must start from all of it. */
function WholeStep({ taskId: id, ...editor }: EditorDialogProps & { taskId: string }): ReactNode {
  const index = String(editor.step.index);
  const query = useQuery({
    queryKey: ["whole step", id, index],
    queryFn: () => api("GET /tasks/{id}/steps/{index}", { id, index }),
    networkMode: "always",
  });
  if (query.data) return <EditorDialog {...editor} step={query.data} />;
  return (
    <Dialog open onOpenChange={editor.onClose} title="Fetching all of this long step">
      <Loaded query={query}>{() => null}</Loaded>
    </Dialog>
  );
}

/** Beside a step's questions, where the cursor never stops. */
export function BetterActions({
  labeling,
  view,
  field,
}: {
  labeling: Labeling;
  view: OpenPass;
  field: Field;
}): ReactNode {
  const { board, page, place, sitting, edit } = labeling;
  const { pass, editable } = view;
  const [open, setOpen] = useStateFor<number | undefined>(sitting, () => undefined);
  const pathAt = (step: number): string => pathOf({ scope: "step", step }, field.key);

  // An answer moves the cursor on, so the step that was just labelled comes first.
  const subjects = [parsePath(place.from ?? ""), page.subject];
  const offered = [
    ...new Set(
      subjects.flatMap((each) =>
        each?.scope === "step" && holds(board.sheet, board.cells, each, field.appliesWhen) ? each.step : [],
      ),
    ),
  ];
  const keys = ["h", "shift+h"];
  useShortcuts(
    keys.map((key, at) => ({
      id: `better.${key}`,
      keys: [key],
      label: at === 0 ? "Give a better action" : "Give a better action for the step in view",
      group: "Steps",
      enabled: editable && at < offered.length,
      run: () => setOpen(offered[at]),
    })),
  );

  const steps = pass.run?.steps ?? [];
  const step = open === undefined ? undefined : steps[open];
  const Editor = step?.clipped ? WholeStep : EditorDialog;
  return (
    <>
      {offered.map((each, at) => {
        const cell = board.cells[pathAt(each)];
        const name = `${field.label} for step ${each + 1}`;
        return (
          (editable || cell) && (
            <div key={each} className="flex shrink-0 items-center border-t pr-1.5 text-xs">
              <button
                type="button"
                disabled={!editable}
                className="flex min-h-7 min-w-0 flex-1 items-center justify-between gap-2 py-1 pr-1.5 pl-3 text-left text-muted -outline-offset-2 enabled:hover:text-ink"
                onClick={() => setOpen(each)}
              >
                <span className="min-w-0">
                  {name}
                  {cell && (
                    <span className="line-clamp-2 text-[13px] font-medium wrap-anywhere text-ink">
                      {describeValue(field, cell.value, [])}
                    </span>
                  )}
                </span>
                {editable && <Keys binding={keys[at]} />}
              </button>
              {cell && editable && (
                <IconButton
                  size="sm"
                  label={`Remove the ${name.toLowerCase()}`}
                  onClick={() => edit([{ path: pathAt(each), value: null }])}
                >
                  <X />
                </IconButton>
              )}
            </div>
          )
        );
      })}
      {step && editable && (
        <Editor
          taskId={pass.taskId}
          step={step}
          steps={steps}
          question={field.question}
          value={board.cells[pathAt(step.index)]?.value}
          onChange={(value) => edit([{ path: pathAt(step.index), value }], { coalesce: pathAt(step.index) })}
          onClose={() => setOpen(undefined)}
        />
      )}
    </>
  );
}
