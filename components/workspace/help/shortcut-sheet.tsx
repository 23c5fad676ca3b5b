import type { ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { useRegisteredShortcuts } from "@/lib/client/keys/use-shortcuts";
import { groupsOf } from "./groups";
import { Keys } from "./keys";

export function ShortcutSheet({ onClose }: { onClose(): void }): ReactNode {
  const shortcuts = useRegisteredShortcuts().filter(({ keys }) => keys.length > 0);
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="xl"
      title="Keyboard shortcuts"
      description="The keys that work where you are now."
    >
      <div className="columns-3xs gap-8">
        {groupsOf(shortcuts).map(([name, members]) => (
          <section key={name} className="mb-4 break-inside-avoid">
            <h3 className="mb-1 border-b pb-1 text-xs font-semibold text-muted">{name}</h3>
            <dl className="text-[13px]">
              {members.map(({ id, label, keys }) => (
                <div key={id} className="flex items-center justify-between gap-3 py-0.75">
                  <dt className="line-clamp-2">{label}</dt>
                  <dd className="flex">
                    <Keys binding={keys[0]} />
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
