import { type ReactNode, useMemo, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Kbd } from "@/components/ui/kbd";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { Definitions } from "@/components/workspace/fields/definitions";
import { boardOf, type Page } from "@/components/workspace/labeling/board";
import { useStateFor } from "@/lib/client/use-state-for";
import type { Marks } from "@/lib/domain/cells/cell";
import { pathOf, type Subject } from "@/lib/domain/cells/path";
import { holds, type Sheet } from "@/lib/domain/cells/sheet";
import type { Problem } from "@/lib/domain/rubric/check/problem";
import { betterField } from "@/lib/domain/rubric/fields";
import type { Field, Rubric } from "@/lib/domain/rubric/schema";
import { count } from "@/lib/domain/wording";
import { idOf } from "./identity";
import { PreviewAnswer } from "./preview-answer";
import { under } from "./problems";
import { SCOPE_NAMES } from "./scopes";

/** A run of three steps by two agents, whose last step has no reasoning. */
const SAMPLE = {
  subgoals: [
    { id: "s1", text: "Find the page", after: [] },
    { id: "s2", text: "Fill in the form", after: ["s1"] },
  ],
  reasoned: [true, true, false],
  agents: ["Planner", "Browser"],
};

const nameOf = (subject: Subject): string => pathOf(subject, "");

function numberOf(subject: Subject): string {
  if (subject.scope === "step") return String(subject.step + 1);
  return subject.scope === "subgoal" ? subject.subgoal.slice(1) : "";
}

/** A missing name or question can be drawn. A clash of keys or values cannot. */
function drawable(rubric: Rubric, problems: Problem[]): Rubric {
  const broken = (index: number): boolean =>
    under(problems, "fields", index).some(({ path }) =>
      ["key", "type", "value"].includes(String(path.at(-1))),
    );
  return { ...rubric, fields: rubric.fields.filter((_, index) => !broken(index)) };
}

interface PreviewProps {
  rubric: Rubric;
  problems: Problem[];
  /** The field that is being edited, which the preview turns to. */
  editing: Field | undefined;
}

export function Preview({ rubric, problems, editing }: PreviewProps): ReactNode {
  const { propagation } = useProject().settings;
  const sheet = useMemo(
    (): Sheet => ({ ...SAMPLE, propagation, rubric: drawable(rubric, problems) }),
    [rubric, problems, propagation],
  );
  const [marks, setMarks] = useState<Marks>({});
  const [place, go] = useStateFor<{ page?: string; path?: string; noting?: boolean }>(
    editing && idOf(editing),
    () => ({}),
  );
  const board = boardOf(sheet, marks, true);
  const { pages } = board;
  const page: Page | undefined =
    pages.find(({ subject }) => nameOf(subject) === place.page) ??
    pages.find(({ subject }) => subject.scope === editing?.scope) ??
    pages[0];
  const better = betterField(sheet.rubric);
  const leftOut = rubric.fields.length - sheet.rubric.fields.length;

  function body({ subject, questions }: Page): ReactNode {
    const active =
      questions.find(({ path }) => path === place.path) ??
      questions.find(({ field }) => field === editing) ??
      questions[0];
    const compact = questions.length > 1;
    const alike = pages.filter((each) => each.subject.scope === subject.scope);
    const firsts = pages.filter((each, at) => each.subject.scope !== pages[at - 1]?.subject.scope);
    const unasked =
      editing?.scope === subject.scope &&
      editing.appliesWhen &&
      !questions.some(({ field }) => field === editing);
    const inherited = subject.scope === "step" && board.labels[subject.step]?.origin === "inherited";
    const open = questions.filter(({ path }) => board.gaps.has(path)).length;
    return (
      <>
        <div className="flex flex-wrap items-center gap-2 px-3 pt-3 pb-1">
          <Segmented
            label="Part of the task"
            value={nameOf((alike[0] ?? { subject }).subject)}
            options={firsts.map((each) => ({
              value: nameOf(each.subject),
              label: SCOPE_NAMES[each.subject.scope],
            }))}
            onChange={(name) => go({ page: name })}
          />
          {alike.length > 1 && (
            <Segmented
              label={`Which ${subject.scope}`}
              value={nameOf(subject)}
              options={alike.map((each) => ({ value: nameOf(each.subject), label: numberOf(each.subject) }))}
              onChange={(name) => go({ page: name })}
            />
          )}
          {subject.scope === "step" && !SAMPLE.reasoned[subject.step] && <Badge>No reasoning</Badge>}
          {inherited && <Badge tone="bad">Inherits the error</Badge>}
        </div>
        {questions.map((question) => (
          <PreviewAnswer
            key={question.path + question.field.type}
            board={board}
            question={question}
            compact={compact}
            active={question === active}
            noting={question.path === place.path && Boolean(place.noting)}
            onFocus={(noting) => go({ page: nameOf(subject), path: question.path, noting })}
            onMark={(change) =>
              setMarks({ ...marks, [question.path]: { value: null, ...marks[question.path], ...change } })
            }
          />
        ))}
        {better &&
          subject.scope === "step" &&
          holds(board.sheet, board.cells, subject, better.appliesWhen) && (
            <p className="mx-3 my-2 flex items-center justify-between text-xs text-muted">
              {better.label}, in an editor of its own <Kbd>H</Kbd>
            </p>
          )}
        {compact && active && (
          <div className="mx-3 my-2 rounded-md bg-sunken p-2.5">
            <Definitions field={active.field} subgoals={sheet.subgoals} agents={sheet.agents} />
          </div>
        )}
        <p role="status" className="mt-1 border-t px-3 py-2.5 text-xs text-muted">
          {questions.length === 0
            ? "Nothing is asked here."
            : open > 0
              ? `${open} to answer here.`
              : "Nothing is missing here."}
          {unasked && ` “${editing.label}” shows once its conditions hold.`}
          {leftOut > 0 && ` ${count(leftOut, "field")} cannot be shown until put right.`}
        </p>
      </>
    );
  }

  const clear = Object.keys(marks).length > 0 && (
    <Button size="sm" variant="ghost" onClick={() => setMarks({})}>
      Clear answers
    </Button>
  );
  return (
    <Card flush aria-label="Preview" title="Preview" description="Try it. Nothing is saved." actions={clear}>
      <div tabIndex={0} className="-outline-offset-2 lg:max-h-[calc(100dvh-10.5rem)] lg:overflow-y-auto">
        {page ? (
          body(page)
        ) : (
          <EmptyState
            title="Nothing to show yet"
            description="Add a field, or put right the ones there are."
          />
        )}
      </div>
    </Card>
  );
}
