import { X } from "lucide-react";
import { useState, type ReactNode } from "react";
import { ShowAll } from "@/components/text/clipped";
import { JsonTree } from "@/components/text/json-tree";
import { RichText } from "@/components/text/rich-text";
import { IconButton } from "@/components/ui/button";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { RunView } from "@/lib/domain/trajectory/view";
import { command } from "./commands";
import { Messages, Part } from "./messages";
import { CONTEXT } from "./search";

interface Props {
  run: RunView;
  reference?: string;
  /** Opens everything, as a search that lands here needs. */
  showAll: boolean;
  onClose(): void;
}

/** Not a dialog: the labeling keys keep working while the reference answer is in view. */
export function ContextPanel({ run, reference, showAll, onClose }: Props): ReactNode {
  const [opened, setOpened] = useState(false);
  useShortcuts([
    command("close-context", "escape", "Close the context", onClose),
    command("open", "o", "Open all clipped text", () => setOpened(!opened)),
  ]);
  return (
    <div className="absolute inset-y-0 right-0 z-10 flex w-[min(100%,38rem)] flex-col border-l bg-surface shadow-xl">
      <div className="flex h-9 shrink-0 items-center justify-between border-b pr-1.5 pl-3 text-xs font-semibold">
        Context
        <IconButton size="sm" label="Close the context" keys="I" onClick={onClose}>
          <X aria-hidden />
        </IconButton>
      </div>
      <div
        data-scroller
        data-text-step={CONTEXT}
        role="region"
        aria-label="Context"
        tabIndex={0}
        className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto p-3 -outline-offset-2"
      >
        <ShowAll value={showAll || opened}>
          {reference && (
            <Part part="reference" label="Reference answer">
              <div className="rounded-md bg-good-soft px-2.5 py-1.5">
                <RichText text={reference} />
              </div>
            </Part>
          )}
          <Messages messages={run.context} part="context" />
          {run.tools.map((tool, position) => (
            <Part
              key={position}
              part={`tools.${position}`}
              label={`Tool ${position + 1}`}
              className="border-t pt-3"
            >
              <JsonTree value={tool} />
            </Part>
          ))}
        </ShowAll>
        {!reference && run.context.length + run.tools.length === 0 && (
          <p data-chrome className="py-8 text-center text-muted">
            This run has no system prompt, tool definitions or reference answer.
          </p>
        )}
      </div>
    </div>
  );
}
