import type { ReactNode } from "react";
import { WordDiff } from "@/components/versions/text-diff";
import { CHANGE_KINDS, type RubricChange } from "@/lib/domain/rubric/changes";

const TITLES = { questions: "Changes to what is asked", wording: "Changes of wording" };

export function ChangeList({ changes }: { changes: RubricChange[] }): ReactNode {
  return CHANGE_KINDS.map((kind) => {
    const own = changes.filter((change) => change.kind === kind);
    return (
      own.length > 0 && (
        <div key={kind}>
          <h3 className="mb-1.5 text-[13px] font-medium">{TITLES[kind]}</h3>
          <ul className="divide-y rounded-md border text-[13px]/5">
            {own.map(({ subject, text, from, to }, index) => (
              <li key={index} className="grid gap-x-3 px-3 py-1.5 wrap-anywhere sm:grid-cols-[11rem_1fr]">
                <span className="text-muted">{subject}</span>
                <span className="whitespace-pre-wrap">
                  {text}
                  {from !== undefined && to !== undefined && (
                    <span className="block">
                      <WordDiff before={from} after={to} />
                    </span>
                  )}
                </span>
              </li>
            ))}
          </ul>
        </div>
      )
    );
  });
}
