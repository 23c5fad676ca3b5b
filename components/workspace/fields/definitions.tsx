import type { ReactNode } from "react";
import { Kbd } from "@/components/ui/kbd";
import type { Field } from "@/lib/domain/rubric/schema";
import type { Subgoal } from "@/lib/domain/trajectory/subgoals";
import { choicesOf } from "./choices";

interface DefinitionsProps {
  field: Field;
  subgoals: Subgoal[];
  agents?: string[];
}

/** The question, and each value's key and meaning, for a field that is shown compact. */
export function Definitions({ field, subgoals, agents }: DefinitionsProps): ReactNode {
  const choices = choicesOf(field, subgoals, agents);
  return (
    <div className="flex flex-col gap-1.5 text-xs">
      <p className="text-[13px] font-medium">{field.question}</p>
      {choices.map(({ value, digit, label, definition }) => (
        <p key={String(value)} className="flex gap-2 leading-4.5">
          <Kbd className="text-muted">{digit ?? "→"}</Kbd>
          <span className="min-w-0 wrap-anywhere">
            {label.endsWith(definition) ? (
              definition || label
            ) : (
              <>
                <span className="font-medium">{label}.</span> <span className="text-muted">{definition}</span>
              </>
            )}
          </span>
        </p>
      ))}
      {choices.length === 0 && (
        <p className="text-muted">
          {field.derive && "Taken from your step answers unless you change it. "}
          {field.type === "step" && field.scope !== "step" && (
            <>
              Go to the step with <Kbd>J</Kbd> and <Kbd>K</Kbd>, and pick it with <Kbd>Space</Kbd>.{" "}
            </>
          )}
          Press <Kbd>→</Kbd> to type.
        </p>
      )}
    </div>
  );
}
