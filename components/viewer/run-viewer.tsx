"use client";

import { BookOpen, Search } from "lucide-react";
import { useEffect, useMemo, useRef, useState, type ReactNode } from "react";
import { lazyModule } from "@/components/text/lazy-module";
import { useEarlyModule } from "@/components/text/use-early-module";
import { AFTER_PAINT_MS } from "@/lib/client/after-paint";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import { useStateFor } from "@/lib/client/use-state-for";
import type { Evidence } from "@/lib/domain/cells/cell";
import type { RunView, StepView } from "@/lib/domain/trajectory/view";
import { binding, command, CommandButton } from "./commands";
import { preloadAround } from "./preload";
import { ScreenView } from "./screen-view";
import { CONTEXT } from "./search";
import { SearchBar, type SearchClipped, type SearchState } from "./search-bar";
import { SelectionOffer } from "./selection";
import { Transcript } from "./transcript";
import { useEvidenceHighlights, useQuoteInView, useSearchHighlights } from "./use-highlights";
import { useOpenedSteps } from "./use-opened-steps";

const contextPanel = lazyModule(() => import("./context-panel"));

/** Numbers the runs shown, for the parts that must not carry a scroll position from one to the next. */
let visits = 0;

export interface RunViewerProps {
  /** The viewer starts afresh whenever `run.steps` is a new array. */
  run: RunView;
  reference?: string;
  index: number;
  onIndexChange(index: number): void;
  /** The whole of a clipped step. */
  loadStep(index: number): Promise<StepView>;
  /** Searches the text that clipped steps leave out. */
  searchClipped?: SearchClipped;
  /** Shown in each step's header in a transcript. */
  stepBadge?(index: number): ReactNode;
  /** Opens on the final claim and screen, as when the whole run is being judged. */
  ending?: boolean;
  /** Opens on the screen after the step, as when its result is being judged. */
  opensAfter?: boolean;
  evidence?: Evidence[];
  /** Without it the viewer is read-only. */
  onEvidence?(evidence: Evidence): void;
}

/** Everything that shows a run. It fills its parent, and knows nothing of rubrics or saving. */
export function RunViewer({ reference, loadStep, searchClipped, ...shared }: RunViewerProps): ReactNode {
  const { run, index, onIndexChange, evidence, onEvidence } = shared;
  const root = useRef<HTMLDivElement>(null);
  const opened = useOpenedSteps(run, loadStep);
  const [search, setSearch] = useStateFor<SearchState | undefined>(run.steps, () => undefined);
  const [showContext, setShowContext] = useState(false);
  const ContextPanel = useEarlyModule(contextPanel, showContext)?.ContextPanel;
  const hasScreens = useMemo(() => run.steps.some(({ before, after }) => before ?? after), [run.steps]);
  const [visit] = useStateFor(run.steps, () => ++visits);
  const step = opened.steps[index];
  useSearchHighlights(root, search);
  useEvidenceHighlights(root, evidence);
  const quoted = evidence?.find((item) => item.kind === "text" && item.step === index);
  useQuoteInView(root, onEvidence ? undefined : quoted, opened.open);

  useEffect(() => {
    const timer = setTimeout(() => preloadAround(run, index), AFTER_PAINT_MS);
    return () => clearTimeout(timer);
  }, [run, index]);

  function onSearch(next: SearchState | undefined): void {
    setSearch(next);
    if (!next?.hit) return;
    setShowContext(next.hit.step === CONTEXT);
    if (next.hit.step === CONTEXT) return;
    opened.open(next.hit.step);
    if (next.hit.step !== index) onIndexChange(next.hit.step);
  }

  function scrollText(way: 1 | -1): void {
    const scroller = [...(root.current?.querySelectorAll("[data-scroller]") ?? [])].at(-1);
    scroller?.scrollBy({ top: way * scroller.clientHeight * 0.6 });
  }

  const toggleOpen = opened.openings.get(index) === "open" ? opened.close : opened.open;
  const find = command("search", "/", "Search the run", () => setSearch(search ? undefined : { query: "" }));
  const context = command("context", "i", "Context: prompt, tools and reference", () =>
    setShowContext(!showContext),
  );
  useShortcuts([
    find,
    context,
    command("open", "o", "Open all clipped text", () => toggleOpen(index), Boolean(step)),
    { ...binding("scroll-down", "shift+j", "Scroll the text down"), run: () => scrollText(1), repeat: true },
    { ...binding("scroll-up", "shift+k", "Scroll the text up"), run: () => scrollText(-1), repeat: true },
  ]);

  const tools = (
    <>
      <CommandButton command={find} icon={Search} pressed={search !== undefined} />
      <CommandButton command={context} icon={BookOpen} pressed={showContext} />
    </>
  );
  const view = { ...shared, opened, tools };
  return (
    <div ref={root} data-testid="run-viewer" className="flex h-full min-h-0 min-w-0 flex-col bg-surface">
      {search && (
        <SearchBar
          run={run}
          steps={opened.steps}
          reference={reference}
          index={index}
          search={search}
          onChange={onSearch}
          searchClipped={searchClipped}
        />
      )}
      <div className="@container relative flex min-h-0 flex-1 flex-col overflow-hidden">
        {hasScreens && step ? (
          <ScreenView {...view} step={step} visit={visit} />
        ) : (
          <Transcript key={visit} {...view} />
        )}
        {ContextPanel && (
          <ContextPanel
            run={run}
            reference={reference}
            showAll={search?.hit?.step === CONTEXT}
            onClose={() => setShowContext(false)}
          />
        )}
      </div>
      {onEvidence && <SelectionOffer onEvidence={onEvidence} />}
    </div>
  );
}
