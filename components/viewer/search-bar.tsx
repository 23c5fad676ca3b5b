import { ChevronDown, ChevronUp, Search, X } from "lucide-react";
import {
  useDeferredValue,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type ReactNode,
} from "react";
import { IconButton } from "@/components/ui/button";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { RunView, StepView } from "@/lib/domain/trajectory/view";
import { binding, command } from "./commands";
import { findHits, nextHit, searchableTexts, type Hit } from "./search";

const SERVER_PAUSE_MS = 250;

export type SearchClipped = (query: string) => Promise<{ step: number; excerpt: string }[]>;

export interface SearchState {
  query: string;
  hit?: Hit;
}

interface Props {
  run: RunView;
  steps: StepView[];
  reference?: string;
  index: number;
  search: SearchState;
  onChange(search: SearchState | undefined): void;
  searchClipped?: SearchClipped;
}

function useServerMatches(query: string, searchClipped?: SearchClipped): number[] | "failed" | undefined {
  const [answer, setAnswer] = useState<{ query: string; steps: number[] | "failed" }>();
  const ask = useEffectEvent(() => searchClipped?.(query));
  useEffect(() => {
    if (!query) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const steps = await ask()?.then(
        (found) => found.map(({ step }) => step),
        () => "failed" as const,
      );
      if (wanted && steps) setAnswer({ query, steps });
    }, SERVER_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [query]);
  return answer?.query === query ? answer.steps : undefined;
}

export function SearchBar({
  run,
  steps,
  reference,
  index,
  search,
  onChange,
  searchClipped,
}: Props): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  /** An Enter that came before the server had searched the clipped text. */
  const owed = useRef<{ query: string; way: 1 | -1 }>(undefined);
  const query = useDeferredValue(search.query).trim();
  const searchable = useMemo(() => searchableTexts({ ...run, steps }, reference), [run, steps, reference]);
  const anyClipped = steps.some(({ clipped }) => clipped);
  const remote = useServerMatches(query, anyClipped ? searchClipped : undefined);
  const elsewhere = useMemo(
    () => (Array.isArray(remote) ? remote.filter((step) => steps[step]?.clipped) : []),
    [remote, steps],
  );
  const hits = useMemo(() => findHits(searchable, query, elsewhere), [searchable, query, elsewhere]);
  const position = hits.findIndex(({ step, nth }) => step === search.hit?.step && nth === search.hit.nth);

  function move(way: 1 | -1): void {
    // Enter can arrive before the deferred count has caught up with the typing.
    const fresh = query === search.query.trim() ? hits : findHits(searchable, search.query);
    owed.current = fresh.length === 0 ? { query: search.query.trim(), way } : undefined;
    onChange({ query: search.query, hit: nextHit(fresh, search.hit, index, way) });
  }
  const moveIfOwed = useEffectEvent(() => owed.current?.query === query && move(owed.current.way));
  useEffect(() => void (hits.length > 0 && moveIfOwed()), [hits]);
  const close = (): void => onChange(undefined);
  useShortcuts([
    { ...binding("search", "/", "Search the run"), run: () => input.current?.select() },
    command("close-search", "escape", "Close the search", close),
  ]);

  const partial = anyClipped && (remote === "failed" || !searchClipped);
  const waiting = anyClipped && !partial && remote === undefined;
  const total = hits.length === 0 ? (waiting ? "Searching…" : "No matches") : `${hits.length} found`;
  return (
    <div
      role="search"
      className="flex h-9 shrink-0 items-center gap-1 border-b bg-canvas pr-1.5 pl-3 focus-within:border-accent"
    >
      <Search aria-hidden className="mr-1 size-3.5 text-muted" />
      <input
        ref={input}
        autoFocus
        aria-label="Search the run"
        placeholder="Search the whole run, then press Enter"
        maxLength={200}
        className="min-w-0 flex-1 outline-none placeholder:text-muted"
        value={search.query}
        onChange={(event) => onChange({ query: event.target.value })}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || event.keyCode === 229) return;
          if (event.key !== "Enter" && event.key !== "Escape") return;
          event.preventDefault();
          if (event.key === "Escape") close();
          else move(event.shiftKey ? -1 : 1);
        }}
      />
      <span role="status" className="px-1 text-xs text-muted tabular-nums">
        {query && (position >= 0 ? `${position + 1} of ${hits.length}` : total)}
        {query && partial && " (clipped text not searched)"}
      </span>
      <IconButton
        size="sm"
        label="Previous match"
        keys="Shift Enter"
        disabled={hits.length === 0}
        onClick={() => move(-1)}
      >
        <ChevronUp aria-hidden />
      </IconButton>
      <IconButton
        size="sm"
        label="Next match"
        keys="Enter"
        disabled={hits.length === 0}
        onClick={() => move(1)}
      >
        <ChevronDown aria-hidden />
      </IconButton>
      <IconButton size="sm" label="Close the search" keys="Esc" onClick={close}>
        <X aria-hidden />
      </IconButton>
    </div>
  );
}
