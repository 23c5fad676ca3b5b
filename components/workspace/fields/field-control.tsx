import clsx from "clsx";
import type { ReactNode } from "react";
import type { Cell, Value } from "@/lib/domain/cells/cell";
import type { Question, Sheet } from "@/lib/domain/cells/sheet";
import { choicesOf } from "./choices";
import { OptionButtons } from "./option-buttons";
import { TypedInput } from "./typed-input";

export interface FieldControlProps {
  question: Question;
  sheet: Sheet;
  cell: Pick<Cell, "value" | "origin"> | undefined;
  /** The field that the digit keys answer. The caller binds them, from `choicesOf`. */
  active?: boolean;
  /** One line, for a subject with many fields. Otherwise every option is spelt out with its definition. */
  compact?: boolean;
  disabled?: boolean;
  /** For a field that names a step: the one on screen, which a button picks. */
  stepInView?: number;
  /** An option was picked, or an answer was typed. */
  onChange(value: Value | null): void;
  /** Enter was pressed on a typed answer. */
  onDone?(): void;
  onActivate?(): void;
  /** Below the answer: its note, or what is wrong with it. */
  children?: ReactNode;
}

/** The control for any question of any rubric. */
export function FieldControl(props: FieldControlProps): ReactNode {
  const { question, sheet, cell, active = false, compact = false, disabled, onChange, onActivate } = props;
  const { field, path } = question;
  const choices = choicesOf(field, sheet.subgoals, sheet.agents);
  return (
    <div
      role="group"
      tabIndex={-1}
      aria-label={field.label}
      aria-current={active || undefined}
      data-path={path}
      onFocus={active ? undefined : onActivate}
      className={clsx(
        "flex flex-col gap-1.5 border-l-2 pr-3 pl-2.5 outline-none!",
        compact ? "py-1.5" : "py-2.5",
        active ? "border-gold" : "border-transparent",
        active && compact && "bg-accent-soft/50",
      )}
    >
      <div className={compact ? "grid grid-cols-[6rem_1fr] items-start gap-2" : "flex flex-col gap-2"}>
        <p
          title={compact ? field.question : undefined}
          className={clsx("font-medium", compact ? "flex min-h-7 items-center text-xs/3.5" : "text-[13px]")}
        >
          {compact ? field.label : field.question}
        </p>
        {choices.length > 0 ? (
          <OptionButtons
            field={field}
            choices={choices}
            value={cell?.value}
            proposed={cell?.origin === "inherited"}
            spelt={!compact}
            keyed={active}
            disabled={disabled}
            onPick={onChange}
          />
        ) : (
          <TypedInput
            key={path}
            field={field}
            value={cell?.value}
            stepCount={sheet.reasoned.length}
            disabled={disabled}
            onChange={onChange}
            onDone={props.onDone}
            stepInView={props.stepInView}
          />
        )}
      </div>
      {props.children}
    </div>
  );
}
