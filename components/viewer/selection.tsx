import { Quote } from "lucide-react";
import { useEffect, useState, type ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Shortcut } from "@/lib/client/keys/use-shortcuts";
import type { Evidence } from "@/lib/domain/cells/cell";
import { command } from "./commands";
import { clamp } from "./geometry";

const MAX_QUOTE_CHARS = 2000;

export function attachCommand(attach: () => void, enabled: boolean): Shortcut {
  const run = (): void => {
    attach();
    if (selectedEvidence()) getSelection()?.removeAllRanges();
  };
  return command("attach", "q", "Attach the selection or target as evidence", run, enabled);
}

/** The selected text as evidence, if the selection starts inside a step. */
export function selectedEvidence(): Evidence | undefined {
  const selection = getSelection();
  if (!selection || selection.isCollapsed) return undefined;
  const start = selection.getRangeAt(0).startContainer;
  const element = start instanceof Element ? start : start.parentElement;
  const step = Number(element?.closest<HTMLElement>("[data-text-step]")?.dataset.textStep);
  const quote = selection.toString().trim().slice(0, MAX_QUOTE_CHARS).toWellFormed();
  if (!quote || !(step >= 0)) return undefined;
  return { kind: "text", step, part: element?.closest<HTMLElement>("[data-part]")?.dataset.part, quote };
}

export function SelectionOffer({ onEvidence }: { onEvidence(evidence: Evidence): void }): ReactNode {
  const [place, setPlace] = useState<{ left: number; top: number }>();
  useEffect(() => {
    const controller = new AbortController();
    let dragging = false;
    function update(event: Event): void {
      if (event.target instanceof Element && event.target.closest("[data-offer]")) return;
      if (event.type.startsWith("pointer")) dragging = event.type === "pointerdown";
      const rect = !dragging && selectedEvidence() && getSelection()?.getRangeAt(0).getBoundingClientRect();
      setPlace(
        rect
          ? { left: clamp(rect.left, 8, innerWidth - 200), top: clamp(rect.top - 34, 8, innerHeight - 40) }
          : undefined,
      );
    }
    for (const type of ["selectionchange", "pointerdown", "pointerup", "scroll"]) {
      document.addEventListener(type, update, { capture: true, signal: controller.signal });
    }
    return () => controller.abort();
  }, []);
  if (!place) return null;

  function attach(): void {
    const selected = selectedEvidence();
    getSelection()?.removeAllRanges();
    if (selected) onEvidence(selected);
  }
  return (
    <div data-offer className="fixed z-30 rounded-md shadow-lg" style={place}>
      <Button size="sm" keys="Q" onMouseDown={(event) => event.preventDefault()} onClick={attach}>
        <Quote aria-hidden /> Attach as evidence
      </Button>
    </div>
  );
}
