import { type RefObject, useRef } from "react";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { Ticks } from "./bulk/use-ticks";

/** The current row is the one with the focus, so Enter opens it as any link and a screen reader follows. */
export function useRowKeys(ids: string[], ticks: Ticks): RefObject<HTMLTableSectionElement | null> {
  const body = useRef<HTMLTableSectionElement>(null);
  const current = (): number =>
    [...(body.current?.rows ?? [])].findIndex((row) => row.contains(document.activeElement));
  const walk = (by: number): void =>
    body.current?.rows[Math.max(current() + by, 0)]?.querySelector("a")?.focus();
  function tick(): void {
    const id = ids[current()];
    if (id) ticks.set([id], !ticks.has(id));
  }
  const group = "Tasks";
  useShortcuts([
    { id: "tasks.down", keys: ["j"], label: "Next row", group, repeat: true, run: () => walk(1) },
    { id: "tasks.up", keys: ["k"], label: "Previous row", group, repeat: true, run: () => walk(-1) },
    { id: "tasks.tick", keys: ["x"], label: "Select the row", group, run: tick },
    { id: "tasks.untick", keys: ["escape"], label: "Deselect", group, run: ticks.clear },
  ]);
  return body;
}
