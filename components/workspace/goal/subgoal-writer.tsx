import { Plus, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { lazyModule, useModule } from "@/components/text/lazy-module";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox, Input } from "@/components/ui/input";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { Material } from "@/lib/contracts/passes";
import type { Subgoal } from "@/lib/domain/trajectory/subgoals";
import { isComposing, isPlainEnter } from "../fields/composing";
import { leaveField } from "../keep-focus";
import { PhantomBadge } from "./phantom-badge";
import { blankAfter, written } from "./subgoal-drafts";

const MAX_SUBGOALS = 100;
const MAX_CHARS = 2000;

const drafter = lazyModule(() => import("@/components/judges/subgoal-drafter"));

interface SubgoalWriterProps {
  slug: string;
  goal: Material["goal"];
  onWrite(subgoals: Subgoal[]): void;
}

export function SubgoalWriter({ slug, goal, onWrite }: SubgoalWriterProps): ReactNode {
  const [drafts, setDrafts] = useState(() => (goal.subgoals.length > 0 ? goal.subgoals : [blankAfter([])]));
  const [unaccepted, setUnaccepted] = useState(false);
  // Offered only for an empty list, so that revealing cannot freeze a saved list that a draft hides.
  const offer = useModule(drafter, unaccepted || written(drafts).length === 0);

  function keep(next: Subgoal[], hold = unaccepted): void {
    setDrafts(next);
    setUnaccepted(hold);
    if (!hold) onWrite(written(next));
  }
  function add(): void {
    if (drafts.length < MAX_SUBGOALS) setDrafts([...drafts, blankAfter(drafts)]);
  }
  useShortcuts([{ id: "goal.add", keys: ["w"], label: "Write a subgoal", group: "Answer", run: add }]);

  function onKeyDown(event: KeyboardEvent, draft: Subgoal): void {
    const enter = isPlainEnter(event) && event.target instanceof HTMLInputElement;
    if (!enter && (event.key !== "Escape" || isComposing(event))) return;
    event.preventDefault();
    if (enter && draft.text.trim()) return add();
    leaveField();
    if (!draft.text && !draft.quote && drafts.length > 1) keep(drafts.filter((other) => other !== draft));
  }

  return (
    <>
      <p className="text-[13px] text-muted">
        Write them from the goal alone: everyone who labels this goal will use them. Enter starts the next
        one, and Escape goes on to the questions.
      </p>
      {offer && (
        <offer.SubgoalDrafter
          slug={slug}
          goal={goal.text}
          drafted={unaccepted}
          onDraft={(draft) => keep(draft, true)}
          onDiscard={() => keep([blankAfter([])], false)}
          onAccept={() => {
            keep(drafts, false);
            leaveField();
          }}
        />
      )}
      <ol className="divide-y rounded-lg border bg-surface empty:hidden">
        {drafts.map((draft, position) => {
          const number = position + 1;
          const change = (part: Partial<Subgoal>): void => keep(drafts.with(position, { ...draft, ...part }));
          return (
            <li key={draft.id} className="flex gap-3 p-3" onKeyDown={(event) => onKeyDown(event, draft)}>
              <span className="leading-8 font-semibold text-muted tabular-nums">{number}</span>
              <div className="flex min-w-0 flex-1 flex-col gap-1.5">
                <Input
                  autoFocus={!draft.text}
                  aria-label={`Subgoal ${number}`}
                  placeholder="What must be done"
                  maxLength={MAX_CHARS}
                  value={draft.text}
                  onChange={({ target }) => change({ text: target.value })}
                />
                <div className="flex items-center gap-2">
                  <Input
                    aria-label={`Words of the goal that require subgoal ${number}`}
                    placeholder="Quote the words of the goal that require it"
                    maxLength={MAX_CHARS}
                    className="h-7! text-xs"
                    value={draft.quote ?? ""}
                    onChange={({ target }) => change({ quote: target.value || undefined })}
                  />
                  {draft.text && <PhantomBadge subgoal={draft} goal={goal.text} />}
                </div>
                {position > 0 && (
                  <div
                    role="group"
                    aria-label={`Subgoal ${number} depends on`}
                    className="flex flex-wrap items-center gap-x-3 text-xs/5"
                  >
                    <span className="text-muted">Depends on</span>
                    {drafts.slice(0, position).map(({ id }, earlier) => (
                      <Checkbox
                        key={id}
                        label={earlier + 1}
                        checked={draft.after.includes(id)}
                        onChange={({ target }) =>
                          change({
                            after: target.checked
                              ? [...draft.after, id]
                              : draft.after.filter((other) => other !== id),
                          })
                        }
                      />
                    ))}
                  </div>
                )}
              </div>
              <IconButton
                label={`Remove subgoal ${number}`}
                onClick={() => keep(drafts.toSpliced(position, 1))}
              >
                <X />
              </IconButton>
            </li>
          );
        })}
      </ol>
      <Button size="sm" keys="W" className="w-fit" onClick={add}>
        <Plus /> Add a subgoal
      </Button>
    </>
  );
}
