import { Quote, SquareDashed, X } from "lucide-react";
import type { ReactNode } from "react";
import { ProbeAnswer } from "@/components/probes/probe-answer";
import type { Evidence } from "@/lib/domain/cells/cell";

interface EvidenceChipsProps {
  evidence: Evidence[] | undefined;
  onShow?(evidence: Evidence): void;
  onRemove?(evidence: Evidence): void;
}

export function EvidenceChips({ evidence, onShow, onRemove }: EvidenceChipsProps): ReactNode {
  if (!evidence?.length) return null;
  return (
    <ul aria-label="Evidence" className="flex flex-wrap gap-1">
      {evidence.map((item, position) => {
        const Icon = item.kind === "text" ? Quote : SquareDashed;
        const text =
          item.kind === "text" ? item.quote : item.kind === "region" ? `Region, ${item.image}` : "";
        return (
          <li
            key={position}
            className={`flex rounded-md border bg-surface text-xs ${item.kind === "probe" ? "w-full *:first:px-2 *:first:py-1" : "h-6 max-w-full items-center"}`}
          >
            {item.kind === "probe" ? (
              <ProbeAnswer probe={item} />
            ) : (
              <button
                type="button"
                title={text}
                disabled={!onShow}
                className="flex h-full min-w-0 items-center gap-1 px-1.5"
                onClick={() => onShow?.(item)}
              >
                <Icon aria-hidden className="size-3 shrink-0 text-accent" />
                <span className="shrink-0 font-medium">Step {item.step + 1}</span>
                <span className="max-w-44 truncate text-muted">{text}</span>
              </button>
            )}
            {onRemove && (
              <button
                type="button"
                aria-label="Remove this evidence"
                className="grid size-6 shrink-0 place-items-center text-muted hover:text-ink"
                onClick={() => onRemove(item)}
              >
                <X aria-hidden className="size-3" />
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
