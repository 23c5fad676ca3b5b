import type { ReactNode } from "react";
import { Said } from "@/components/comparison/answer";
import type { RowExtras } from "@/components/comparison/row-card";
import { SIDES } from "@/components/comparison/rows";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import { choicesOf } from "@/components/workspace/fields/choices";
import { NoteEditor } from "@/components/workspace/fields/note-editor";
import { TypedInput } from "@/components/workspace/fields/typed-input";
import { questionAt, type Sheet } from "@/lib/domain/cells/sheet";
import { sameValue } from "@/lib/domain/cells/values";
import type { Row } from "@/lib/domain/review/schema";
import { describeValue } from "@/lib/domain/rubric/fields";
import type { Field } from "@/lib/domain/rubric/schema";
import { PlanPrecedent } from "./plan-precedent";
import { plannedAt } from "./planned-precedents";
import type { Rulings } from "./use-rulings";

interface RulingProps {
  row: Row;
  field: Field;
  sheet: Sheet;
  rulings: Rulings;
}

function RulingControls({ row, field, sheet, rulings }: RulingProps): ReactNode {
  const { path } = row;
  const { draft, names } = rulings;
  const note = draft.texts[path] ?? "";
  const written = (
    <>
      <Said by="Your note">{note}</Said>
      <Said by="Precedent">{plannedAt(draft.texts, path)?.title}</Said>
    </>
  );
  if (rulings.path !== path) return written;
  if (rulings.noting) {
    const close = (): void => rulings.setNoting(false);
    return (
      <NoteEditor
        prompt="A note on this ruling (optional)"
        value={note}
        onChange={(text) => draft.write(path, text)}
        onConfirm={close}
        onLeave={close}
      />
    );
  }

  const value = rulings.open.has(path) ? undefined : rulings.cells[path]?.value;
  const choices = choicesOf(field, sheet.subgoals, sheet.agents);
  return (
    <>
      {row.status === "disagree" && (
        <div className="grid grid-cols-2 gap-1.5">
          {SIDES.map((side) => (
            <Button
              key={side}
              size="sm"
              keys={side === "annotator" ? "A" : "R"}
              onClick={() => rulings.take(side)}
            >
              {names[side]} is right
            </Button>
          ))}
        </div>
      )}
      <div role="group" aria-label="Ruling" data-path={path} className="flex flex-wrap items-center gap-1">
        {choices.map((choice) => (
          <button
            key={String(choice.value)}
            type="button"
            title={choice.definition}
            aria-pressed={choice.value === value}
            className="flex h-7 max-w-full items-center gap-1.5 rounded-md px-1.5 text-xs text-muted hover:bg-ink/6 aria-pressed:bg-accent-soft aria-pressed:font-medium aria-pressed:text-accent"
            onClick={() => rulings.rule(choice.value, true)}
          >
            {choice.digit && <Kbd>{choice.digit}</Kbd>}
            <span className="truncate">
              {field.type === "subgoal" && choice.digit !== "0" ? choice.definition : choice.label}
            </span>
          </button>
        ))}
        {choices.length === 0 && (
          <>
            <Kbd className="text-muted">=</Kbd>
            <TypedInput
              field={field}
              value={value}
              stepCount={sheet.reasoned.length}
              onChange={(typed) => rulings.rule(typed, false)}
            />
          </>
        )}
        <Button
          size="sm"
          variant="ghost"
          keys="N"
          className="ml-auto"
          onClick={() => rulings.setNoting(true)}
        >
          Note
        </Button>
      </div>
      {written}
      <PlanPrecedent path={path} value={value} sheet={sheet} rulings={rulings} />
    </>
  );
}

function badgeOf({ row, field, sheet, rulings: { open, cells, draft } }: RulingProps): ReactNode {
  const { path, annotator, reviewer } = row;
  const cell = cells[path];
  if (open.has(path)) return <Badge tone="warn">{row.status === "disagree" ? "Open" : "Now applies"}</Badge>;
  if (!cell) return (annotator ?? !reviewer) && <Badge>No longer applies</Badge>;
  const ruled = path in draft.choices;
  if (!ruled && sameValue(cell.value, annotator?.value)) return null;
  return (
    <Badge tone={ruled ? "accent" : "plain"} className="max-w-1/2">
      <span className="truncate">
        {ruled ? "Ruled" : "Becomes"}: {describeValue(field, cell.value, sheet.subgoals)}
      </span>
    </Badge>
  );
}

export function rulingExtras(row: Row, sheet: Sheet, rulings: Rulings): RowExtras {
  const field = questionAt(sheet, row.path)?.field;
  if (!field) return {};
  const props = { row, field, sheet, rulings };
  const ruled = rulings.draft.choices[row.path];
  return {
    taken: ruled === undefined ? undefined : SIDES.find((side) => sameValue(row[side]?.value, ruled)),
    badge: badgeOf(props),
    below: <RulingControls {...props} />,
  };
}
