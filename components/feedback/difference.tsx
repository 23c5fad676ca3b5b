import type { ReactNode } from "react";
import { ProbeAnswer } from "@/components/probes/probe-answer";
import type { Difference } from "@/lib/contracts/feedback";
import type { Answer } from "@/lib/domain/feedback/topic";
import { count } from "@/lib/domain/wording";
import { AnswerText, Words } from "./parts";

const SOURCES = {
  ruling: "The lead’s ruling",
  remark: "The reviewer",
  concession: "The reason for conceding",
  note: "Note on the final answer",
};
const NAMED_STEPS = 8;

function Side({ name, answer, note }: { name: string; answer: Answer; note?: string }): ReactNode {
  return (
    <div role="group" aria-label={name} className="flex min-w-0 flex-col rounded-md border px-2.5 py-1.5">
      <span className="text-xs/5 text-muted">{name}</span>
      <AnswerText answer={answer} />
      {note && <p className="mt-0.5 text-xs/4.5 wrap-anywhere whitespace-pre-wrap">{note}</p>}
    </div>
  );
}

function following(steps: number[]): string {
  const named = steps.slice(0, NAMED_STEPS).map((step) => step + 1);
  const list = named.join(", ") + (steps.length > NAMED_STEPS ? "…" : "");
  return `With ${count(steps.length, "label")} following from it: step${steps.length > 1 ? "s" : ""} ${list}`;
}

interface DifferenceProps {
  difference: Difference;
  names?: [mine: string, final: string];
}

/** Someone's answer beside the final one, and the reasons that were written for that. */
export function DifferenceView({ difference, names = ["Your answer", "Final"] }: DifferenceProps): ReactNode {
  const { mine, final, followers, reasons, evidence } = difference;
  const quotes = evidence.flatMap((item) => (item.kind === "text" ? [item] : []));
  return (
    <>
      <div className="grid grid-cols-2 gap-2">
        <Side name={names[0]} answer={mine} note={mine.note} />
        <Side name={names[1]} answer={final} />
      </div>
      {followers.length > 0 && <p className="text-xs text-muted">{following(followers)}</p>}
      {reasons.map(({ from, text }) => (
        <Words key={text} by={SOURCES[from]}>
          {text}
        </Words>
      ))}
      {quotes.map(({ step, quote }, position) => (
        <Words key={position} by={`Quoted from step ${step + 1}`}>
          {quote}
        </Words>
      ))}
      {evidence.map(
        (item, position) =>
          item.kind === "probe" && (
            <div key={position} className="border-l-2 border-line-strong pl-2.5">
              <ProbeAnswer probe={item} />
            </div>
          ),
      )}
      {reasons.length === 0 && <p className="text-xs text-muted">No reason was written.</p>}
    </>
  );
}
