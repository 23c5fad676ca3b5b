import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import type { Shortcut } from "@/lib/client/keys/use-shortcuts";

export function binding(id: string, key: string, label: string): Omit<Shortcut, "run"> {
  return { id: `viewer.${id}`, keys: [key], label, group: "Viewer" };
}

export function command(id: string, key: string, label: string, run: () => void, enabled = true): Shortcut {
  return { ...binding(id, key, label), run, enabled };
}

interface Props {
  command: Shortcut;
  icon: LucideIcon;
  pressed?: boolean;
}

export function CommandButton({ command, icon: Icon, pressed }: Props): ReactNode {
  return (
    <IconButton
      size="sm"
      label={command.label}
      keys={command.keys[0]?.toUpperCase()}
      aria-pressed={pressed}
      disabled={!command.enabled}
      className="aria-pressed:bg-accent-soft aria-pressed:text-accent"
      onClick={() => command.run()}
    >
      <Icon aria-hidden />
    </IconButton>
  );
}

export function Toolbar({ children }: { children: ReactNode }): ReactNode {
  return (
    // A click here must not take Enter and Space away from the workspace.
    <div
      className="flex min-h-9 shrink-0 flex-wrap items-center gap-x-0.5 border-b pr-1.5 pl-3"
      onMouseDown={(event) => event.preventDefault()}
    >
      {children}
    </div>
  );
}
