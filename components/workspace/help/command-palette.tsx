import { Command } from "cmdk";
import type { ReactNode } from "react";
import { useRegisteredShortcuts } from "@/lib/client/keys/use-shortcuts";
import { groupsOf } from "./groups";
import { Keys } from "./keys";

export function CommandPalette({ onClose }: { onClose(): void }): ReactNode {
  const shortcuts = useRegisteredShortcuts().filter(({ id }) => id !== "help.palette");
  return (
    <Command.Dialog
      open
      loop
      onOpenChange={onClose}
      label="Commands"
      vimBindings={false}
      overlayClassName="fixed inset-0 z-50 bg-black/45"
      contentClassName="fixed inset-x-4 top-[14vh] z-50 mx-auto max-w-lg overflow-hidden rounded-xl border bg-surface shadow-2xl"
    >
      <Command.Input
        placeholder="Type a command"
        className="h-11 w-full border-b px-4 outline-none! placeholder:text-muted"
      />
      <Command.List className="max-h-[50vh] scroll-py-1.5 overflow-y-auto p-1.5">
        <Command.Empty className="py-6 text-center text-muted">No command matches.</Command.Empty>
        {groupsOf(shortcuts).map(([name, members]) => (
          <Command.Group
            key={name}
            heading={<span className="block px-2.5 pt-2 pb-1 text-xs font-medium text-muted">{name}</span>}
          >
            {members.map(({ id, label, keys, run }) => (
              <Command.Item
                key={id}
                value={label}
                className="flex h-8 cursor-pointer items-center justify-between gap-3 rounded-md px-2.5 data-[selected=true]:bg-ink/8"
                onSelect={() => {
                  onClose();
                  // Once the dialog has let go of the focus, which the command may want.
                  setTimeout(() => run());
                }}
              >
                <span className="truncate">{label}</span>
                <Keys binding={keys[0]} />
              </Command.Item>
            ))}
          </Command.Group>
        ))}
      </Command.List>
    </Command.Dialog>
  );
}
