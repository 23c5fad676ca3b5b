import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Dialog } from "@/components/ui/dialog";
import { Loaded } from "@/components/ui/states";
import { TimeAgo } from "@/components/ui/time-ago";
import type { Version } from "@/lib/contracts/rubrics";

interface HistoryDialogProps<T extends Version> {
  title: string;
  query: Parameters<typeof Loaded<{ versions: T[] }>>[0]["query"];
  onClose(): void;
  /** What the chosen version changed, and what can be done with it. */
  children(version: T, current: boolean): ReactNode;
}

/** Versions down the side, newest first, and one of them in full. */
export function HistoryDialog<T extends Version>({
  title,
  query,
  onClose,
  children,
}: HistoryDialogProps<T>): ReactNode {
  const [picked, setPicked] = useState<number>();
  function panes({ versions }: { versions: T[] }): ReactNode {
    const shown = versions.find(({ number }) => number === picked) ?? versions[0];
    if (!shown) return <p className="text-muted">Nothing has been saved yet.</p>;
    return (
      <div className="grid items-start gap-5 sm:grid-cols-[15rem_minmax(0,1fr)]">
        <ul aria-label="Versions" className="top-0 max-h-[60vh] space-y-0.5 overflow-y-auto sm:sticky">
          {versions.map(({ number, author, note, createdAt }, index) => (
            <li key={number}>
              <button
                type="button"
                aria-current={number === shown.number}
                className="block w-full rounded-md px-2.5 py-1.5 text-left -outline-offset-2 hover:bg-sunken aria-[current=true]:bg-accent-soft"
                onClick={() => setPicked(number)}
              >
                <span className="flex items-center justify-between font-medium">
                  Version {number} {index === 0 && <Badge tone="good">Current</Badge>}
                </span>
                <span className="block truncate text-xs text-muted">
                  {author && `${author}, `}
                  <TimeAgo date={createdAt} />
                </span>
                {note && <span className="block truncate text-xs">{note}</span>}
              </button>
            </li>
          ))}
        </ul>
        <section key={shown.number} aria-label={`Version ${shown.number}`} className="min-h-64 space-y-3">
          {shown.note && <p className="border-l-2 pl-3 wrap-anywhere">{shown.note}</p>}
          {children(shown, shown === versions[0])}
        </section>
      </div>
    );
  }
  return (
    <Dialog open onOpenChange={onClose} size="xl" title={title}>
      <Loaded query={query}>{panes}</Loaded>
    </Dialog>
  );
}
