import type { Shortcut } from "@/lib/client/keys/use-shortcuts";

const LAST = ["Viewer", "Workspace"];

/** The screen's own groups first, then those that every screen has. */
export function groupsOf(shortcuts: Shortcut[]): [name: string, shortcuts: Shortcut[]][] {
  return [...new Set(shortcuts.map(({ group }) => group))]
    .sort((a, b) => LAST.indexOf(a) - LAST.indexOf(b))
    .map((name) => [name, shortcuts.filter(({ group }) => group === name)]);
}
