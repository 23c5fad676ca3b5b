import clsx from "clsx";
import type { ReactNode } from "react";
import { Kbd } from "@/components/ui/kbd";
import { LabelMark } from "@/components/ui/label-mark";
import type { Value } from "@/lib/domain/cells/cell";
import { NO_SUBGOAL } from "@/lib/domain/cells/values";
import type { Field } from "@/lib/domain/rubric/schema";
import type { Choice } from "./choices";

const PICKED = {
  good: "border-good bg-good-soft text-good",
  neutral: "border-neutral bg-neutral-soft text-neutral",
  bad: "border-bad bg-bad-soft text-bad",
  plain: "border-accent bg-accent-soft text-accent",
};
const UNPICKED = "border-line bg-surface enabled:hover:border-line-strong enabled:hover:bg-sunken";

interface OptionButtonsProps {
  field: Field;
  choices: Choice[];
  value: Value | undefined;
  /** The value is a proposal, not the person's own mark. */
  proposed?: boolean;
  /** Each option on a line of its own, with its definition. */
  spelt: boolean;
  keyed: boolean;
  disabled?: boolean;
  onPick(value: Value): void;
}

function shortLabel(field: Field, { value, label }: Choice, position: number): string {
  if (field.type === "scale") return String(value);
  return field.type === "subgoal" && value !== NO_SUBGOAL ? String(position + 1) : label;
}

export function OptionButtons(props: OptionButtonsProps): ReactNode {
  const { field, choices, value, proposed, spelt, keyed, disabled, onPick } = props;
  return (
    <div className={clsx("flex gap-1", spelt ? "flex-col" : "flex-wrap")}>
      {choices.map((choice, position) => {
        const { value: own, label, definition, digit } = choice;
        const picked = own === value;
        const mark = field.type === "ternary" && (own === 1 || own === 0 || own === -1) && (
          <span aria-hidden className="flex">
            <LabelMark value={own} inherited={picked && proposed} size={14} />
          </span>
        );
        return (
          <button
            key={String(own)}
            type="button"
            aria-label={field.type === "scale" ? `${own} ${label}` : label}
            aria-pressed={picked}
            aria-keyshortcuts={keyed ? digit : undefined}
            title={spelt ? undefined : definition}
            disabled={disabled}
            onClick={() => onPick(own)}
            className={clsx(
              "flex rounded-md border",
              spelt
                ? "items-start gap-2 px-2 py-1.5 text-left"
                : "min-h-7 min-w-7 flex-auto items-center justify-center gap-1 px-1 text-xs font-medium wrap-anywhere",
              picked ? PICKED[choice.tone ?? "plain"] : UNPICKED,
              picked && proposed && "border-dashed",
            )}
          >
            {spelt ? (
              <>
                {keyed && digit && <Kbd className="mt-px text-muted">{digit}</Kbd>}
                <span className="min-w-0 wrap-anywhere">
                  <span className="flex items-center gap-1.5 text-[13px]/5 font-medium">
                    {mark}
                    {label}
                  </span>
                  {!label.endsWith(definition) && (
                    <span className="block text-xs text-muted">{definition}</span>
                  )}
                </span>
              </>
            ) : (
              <>
                {mark}
                {shortLabel(field, choice, position)}
              </>
            )}
          </button>
        );
      })}
    </div>
  );
}
