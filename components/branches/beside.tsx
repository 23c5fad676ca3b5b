import { ChevronLeft, ChevronRight } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Kbd } from "@/components/ui/kbd";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { clamp } from "@/components/viewer/geometry";
import type { Side } from "@/components/viewer/screenshot";
import { useOpenedSteps } from "@/components/viewer/use-opened-steps";
import { api } from "@/lib/client/api";
import { matchShortcut } from "@/lib/client/keys/match";
import { useStateFor } from "@/lib/client/use-state-for";
import type { BranchView, StepEffect } from "@/lib/contracts/forks";
import { effectWords, intervalWords, returnWords } from "@/lib/domain/credit/words";
import { count } from "@/lib/domain/wording";
import type { Inspected } from "./effect-panel";
import { Lane, LaneStep } from "./lane";
import { actionWords, KIND_WORDS, returnsWords, standingWords } from "./words";

interface BesideProps extends Pick<Inspected, "taskId" | "material" | "reward"> {
  effect: StepEffect;
  branches: BranchView[];
  branch: BranchView;
  onBranch(name: string): void;
  onClose(): void;
}

const spread = (branch: BranchView): string =>
  `${count(branch.returns.length, "rollout")} of this action, mean ${returnWords(branch.mean)}: ${returnsWords(branch)}`;

/** The recorded run and a branch, step by step from the fork. */
export function Beside(props: BesideProps): ReactNode {
  const { taskId: id, material, reward, effect, branches, branch, onBranch, onClose } = props;
  const root = useRef<HTMLDivElement>(null);
  const original = useOpenedSteps(material.run!, (index) =>
    api("GET /tasks/{id}/steps/{index}", { id, index: String(index) }),
  );
  const [wanted, setWanted] = useState(0);
  const [side, setSide] = useState<Side>("before");
  const [picked, setPicked] = useStateFor(branch.name, () => 0);
  const rollout = branch.kept[picked];
  const recorded = original.steps.slice(effect.step);
  const factual = branches.find(({ kind }) => kind === "factual");
  const pictured = [...recorded, ...(rollout?.steps ?? [])].some(({ before, after }) => before ?? after);
  // With screenshots, one place more shows where both ended.
  const length = Math.max(recorded.length, rollout?.steps.length ?? 0);
  const last = pictured ? length : length - 1;
  const at = Math.min(wanted, last);

  const walk = (by: number): void => setWanted(clamp(at + by, 0, last));
  const turn = (by: number): void =>
    onBranch(branches.at((branches.indexOf(branch) + by) % branches.length)!.name);
  const scroll = (way: number): void =>
    root.current
      ?.querySelectorAll("[data-scroller]")
      .forEach((text) => text.scrollBy({ top: way * text.clientHeight * 0.6 }));
  const nextRollout = (): void => setPicked((picked + 1) % Math.max(branch.kept.length, 1));
  // The page's shortcuts are off while a dialog is open.
  const keys = [
    { keys: ["j", "right"], run: () => walk(1) },
    { keys: ["k", "left"], run: () => walk(-1) },
    { keys: ["e", "end"], run: () => setWanted(Infinity) },
    { keys: ["home"], run: () => setWanted(0) },
    { keys: ["s"], run: () => turn(1) },
    { keys: ["shift+s"], run: () => turn(-1) },
    { keys: ["r"], run: nextRollout },
    { keys: ["b"], run: () => setSide(side === "before" ? "after" : "before") },
    { keys: ["o"], run: () => original.open(effect.step + at) },
    { keys: ["shift+j"], run: () => scroll(1) },
    { keys: ["shift+k"], run: () => scroll(-1) },
    { keys: ["w"], run: onClose },
  ];
  function onKeyDown(event: KeyboardEvent): void {
    const shortcut = matchShortcut(event.nativeEvent, keys);
    if (!shortcut) return;
    event.preventDefault();
    shortcut.run();
  }

  const footer = (
    <>
      {pictured && (
        <>
          <Segmented
            label="Screen"
            value={side}
            onChange={setSide}
            options={[
              { value: "before", label: "Before" },
              { value: "after", label: "After" },
            ]}
          />
          <Kbd className="text-muted">B</Kbd>
        </>
      )}
      <span role="status" className="mr-2 ml-auto text-xs text-muted">
        {at === 0 ? "At the fork" : at === length ? "Both have ended" : `${count(at, "step")} after the fork`}
      </span>
      <Button size="sm" keys="K" onClick={() => walk(-1)}>
        <ChevronLeft aria-hidden /> Previous
      </Button>
      <Button size="sm" keys="J" onClick={() => walk(1)}>
        <ChevronRight aria-hidden /> Next
      </Button>
      <Button size="sm" keys="E" onClick={() => setWanted(Infinity)}>
        End
      </Button>
    </>
  );
  const measured = effect.interval && `: ${effectWords(effect.effect!)} (${intervalWords(effect.interval)})`;
  const shared = { at, side, pictured };
  return (
    <div className="contents" onKeyDown={onKeyDown}>
      <Dialog
        open
        size="full"
        onOpenChange={onClose}
        title={
          <>
            Branches from step {effect.step + 1}{" "}
            <span className="ml-2 text-[13px] font-normal text-muted tabular-nums">
              {standingWords(effect)}
              {measured}
            </span>
          </>
        }
        footer={footer}
      >
        <div ref={root} className="flex h-full min-h-96 flex-col gap-3">
          <div className="flex items-center gap-2">
            <Segmented
              label="Branch"
              className="min-w-0 shrink! flex-wrap"
              value={branch.name}
              onChange={onBranch}
              options={branches.map((each) => ({
                value: each.name,
                title: actionWords(each),
                label: (
                  <>
                    <span className="max-w-48 truncate">
                      {each.kind === "factual" ? "Recorded action" : actionWords(each)}
                    </span>
                    <span className="font-normal tabular-nums">{returnWords(each.mean)}</span>
                  </>
                ),
              }))}
            />
            {branches.length > 1 && <Kbd className="text-muted">S</Kbd>}
          </div>
          <div className="grid min-h-0 flex-1 grid-cols-2 gap-4">
            <Lane
              label="Original"
              title={factual?.turn ? `Original: ${actionWords(factual)}` : "Original"}
              returned={reward}
              detail={factual ? spread(factual) : "Its action has not been replayed."}
            >
              <LaneStep {...shared} steps={recorded} opened={original} />
            </Lane>
            <Lane
              label="Branch"
              title={`${branch.kind === "factual" ? "Replayed" : KIND_WORDS[branch.kind]}: ${actionWords(branch)}`}
              returned={rollout?.return}
              detail={spread(branch)}
              action={
                branch.kept.length > 1 && (
                  <Button size="sm" variant="ghost" keys="R" onClick={nextRollout}>
                    Kept rollout {picked + 1} of {branch.kept.length}
                  </Button>
                )
              }
            >
              {rollout ? (
                <LaneStep {...shared} steps={rollout.steps} />
              ) : (
                <EmptyState
                  className="flex-1"
                  title="Its steps were not kept"
                  description="Only the returns of this branch’s rollouts are known."
                />
              )}
            </Lane>
          </div>
        </div>
      </Dialog>
    </div>
  );
}
