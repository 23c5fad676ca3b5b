import { useEffect, useEffectEvent, type RefObject } from "react";
import { findRanges } from "@/components/text/find-ranges";
import type { Evidence } from "@/lib/domain/cells/cell";
import type { SearchState } from "./search-bar";
import "./highlights.css";

type Root = RefObject<HTMLElement | null>;

const textOf = (root: HTMLElement, step: number): Element | null =>
  root.querySelector(`[data-text-step="${step}"]`);

/** Paints now and whenever the text changes, without touching the markup. Returns what undoes it. */
function keepPainted(root: HTMLElement, name: string, find: () => Range[]): () => void {
  const paint = (): void => void CSS.highlights.set(name, new Highlight(...find()));
  const observer = new MutationObserver(paint);
  observer.observe(root, { childList: true, characterData: true, subtree: true });
  paint();
  return () => {
    observer.disconnect();
    CSS.highlights.delete(name);
  };
}

function reveal(range: Range): void {
  const scroller = range.startContainer.parentElement?.closest("[data-scroller]");
  if (!scroller) return;
  const { top, bottom } = range.getBoundingClientRect();
  const view = scroller.getBoundingClientRect();
  if (top < view.top + 32 || bottom > view.bottom) scroller.scrollTop += top - view.top - view.height / 2;
}

export function useSearchHighlights(root: Root, search: SearchState | undefined): void {
  useEffect(() => {
    const element = root.current;
    if (!element || !search?.query.trim()) return;
    const { query, hit } = search;
    const all = (): Range[] =>
      [...element.querySelectorAll("[data-text-step]")].flatMap((text) => findRanges(text, query));

    let revealedAmong = 0;
    let timer: number | undefined;
    function current(): Range[] {
      const text = hit && element && textOf(element, hit.step);
      const ranges = text ? findRanges(text, query) : [];
      const range = ranges[hit?.nth ?? 0] ?? ranges.at(-1);
      if (range && ranges.length > revealedAmong) {
        revealedAmong = ranges.length;
        // After the transcript has finished bringing the step into view.
        clearTimeout(timer);
        timer = window.setTimeout(() => current().forEach(reveal), 80);
      }
      return range ? [range] : [];
    }

    const stops = [
      keepPainted(element, "search-match", all),
      keepPainted(element, "search-current", current),
    ];
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [root, search]);
}

/** Brings a reader to the text that is quoted from the step in view, opening the step if the quote is cut off. */
export function useQuoteInView(
  root: Root,
  evidence: Evidence | undefined,
  open: (step: number) => void,
): void {
  const openStep = useEffectEvent(open);
  useEffect(() => {
    const element = root.current;
    if (!element || evidence?.kind !== "text") return;
    const { step, quote } = evidence;
    let opened = false;
    let timer: number | undefined;
    function look(): void {
      const text = element && textOf(element, step);
      const [range] = text ? findRanges(text, quote) : [];
      if (range) {
        observer.disconnect();
        reveal(range);
      } else if (text && !opened) {
        opened = true;
        openStep(step);
      }
    }
    function lookOnceSettled(): void {
      clearTimeout(timer);
      timer = window.setTimeout(look, 80);
    }
    const observer = new MutationObserver(lookOnceSettled);
    observer.observe(element, { childList: true, characterData: true, subtree: true });
    lookOnceSettled();
    return () => {
      clearTimeout(timer);
      observer.disconnect();
    };
  }, [root, evidence]);
}

export function useEvidenceHighlights(root: Root, evidence: Evidence[] | undefined): void {
  useEffect(() => {
    const element = root.current;
    const quotes = evidence?.filter((item) => item.kind === "text");
    if (!element || !quotes?.length) return;
    return keepPainted(element, "evidence", () =>
      quotes.flatMap(({ step, part = "", quote }) => {
        const text = textOf(element, step);
        const named = text?.querySelector(`[data-part="${CSS.escape(part)}"]`);
        const inPart = named ? findRanges(named, quote) : [];
        return inPart.length > 0 || !text ? inPart : findRanges(text, quote);
      }),
    );
  }, [root, evidence]);
}
