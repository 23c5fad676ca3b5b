import type { ReactNode } from "react";
import { Answer, Said } from "@/components/comparison/answer";
import { subjectName } from "@/components/comparison/rows";
import { describeVerdict } from "@/components/tasks/describe-event";
import { TimeAgo } from "@/components/ui/time-ago";
import type { TaskLabels } from "@/lib/contracts/tasks";
import { parsePath, pathOf, type Subject } from "@/lib/domain/cells/path";
import { questionAt, type Sheet, subjectsOf } from "@/lib/domain/cells/sheet";
import { fieldsOf } from "@/lib/domain/rubric/fields";
import { Section } from "./label-sections";
import type { Source } from "./sources";

export function SourceNote({ source: { origin, at } }: { source: Source }): ReactNode {
  return (
    <p className="border-b px-3 py-1.5 text-xs wrap-anywhere text-muted">
      {origin}
      {at && (
        <>
          {" · "}
          <TimeAgo date={at} />
        </>
      )}
    </p>
  );
}

/** The answers on which the sets of labels differ, for the step in view and for the whole task. */
export function AcrossSets({
  sheet,
  sources,
  step,
}: {
  sheet: Sheet;
  sources: Source[];
  step: number;
}): ReactNode {
  const subjects: Subject[] = [
    { scope: "step", step },
    { scope: "run" },
    ...subjectsOf(sheet, "subgoal"),
    { scope: "goal" },
  ];
  return subjects.flatMap((subject) =>
    fieldsOf(sheet.rubric, subject.scope).map((field) => {
      const path = pathOf(subject, field.key);
      const answering = sources.filter(({ cells }) => cells[path]);
      const values = new Set(answering.map(({ cells }) => JSON.stringify(cells[path]?.value)));
      if (values.size < 2 || field.compared === false) return null;
      return (
        <Section key={path} title={`Differs: ${field.label}`} detail={subjectName(sheet, subject)}>
          <dl className="grid grid-cols-2 gap-x-2 gap-y-1">
            {answering.map(({ name, cells }, position) => (
              <div key={position} className="contents">
                <dt className="text-xs/5 wrap-anywhere text-muted">{name}</dt>
                <dd>
                  <Answer sheet={sheet} field={field} cell={cells[path]} />
                </dd>
              </div>
            ))}
          </dl>
        </Section>
      );
    }),
  );
}

interface VerdictsProps {
  sheet: Sheet;
  verdicts: TaskLabels["verdicts"];
  onStep(step: number): void;
}

/** What reviewers and auditors decided and wrote, with a way to each step that they differed on. */
export function Verdicts({ sheet, verdicts, onStep }: VerdictsProps): ReactNode {
  if (verdicts.length === 0) return null;
  return (
    <Section title="Comparisons">
      <ol className="space-y-2.5">
        {verdicts.map(({ person, decision, note, rows }, position) => (
          <li key={position} className="space-y-1 text-[13px]/5 wrap-anywhere">
            <p>
              {person.name} {describeVerdict(decision)}.
            </p>
            <Said by="Note">{note}</Said>
            {rows.map(({ path, concession, remark }) => {
              const cell = parsePath(path);
              const field = questionAt(sheet, path)?.field;
              const name = cell && field ? `${subjectName(sheet, cell)}: ${field.label}` : path;
              return (
                <div key={path} className="border-l-2 pl-2 text-xs/5">
                  {cell?.scope === "step" ? (
                    <button
                      type="button"
                      className="min-h-6 underline underline-offset-2"
                      onClick={() => onStep(cell.step)}
                    >
                      {name}
                    </button>
                  ) : (
                    name
                  )}
                  <Said by="Conceded">{concession}</Said>
                  <Said by="Remark">{remark}</Said>
                </div>
              );
            })}
          </li>
        ))}
      </ol>
    </Section>
  );
}
