import clsx from "clsx";
import { CircleCheck, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";

/** Where things stand, at the top of the panel. The first sentence leads. */
export function Standing({ good, sentences }: { good: boolean; sentences: string[] }): ReactNode {
  const Icon = good ? CircleCheck : TriangleAlert;
  return (
    <div
      role="status"
      aria-label="Standing"
      className={clsx(
        "flex min-h-15 shrink-0 gap-2 border-b px-3 py-2.5",
        good ? "bg-good-soft" : "bg-warn-soft",
      )}
    >
      <Icon aria-hidden className={clsx("mt-0.5 size-4 shrink-0", good ? "text-good" : "text-warn")} />
      <div className="min-w-0">
        {sentences.map((sentence, position) => (
          <p key={position} className={position === 0 ? "text-[13px]/5 font-medium" : "text-xs/5 text-muted"}>
            {sentence}
          </p>
        ))}
      </div>
    </div>
  );
}

export function PanelFooter({ error, children }: { error: Error | null; children: ReactNode }): ReactNode {
  return (
    <div className="flex shrink-0 flex-col gap-2 border-t bg-canvas p-3">
      {error && (
        <Notice tone="error" title="This was not sent. Your choices are kept.">
          {error instanceof TypeError ? "The server could not be reached." : error.message}
        </Notice>
      )}
      {children}
    </div>
  );
}
