import type { BetterDecision, Comparison } from "@/lib/contracts/passes";
import type { Stance, Stances } from "./stances";
import type { Draft } from "./use-draft";

type Decision = BetterDecision["decision"];

/** The annotator's better actions. Decisions share the draft, and so its undo, but never count at the gate. */
export interface Better {
  paths: string[];
  undecided: string[];
  decisionOn(path: string): Decision | undefined;
  noteOn(path: string): string;
  /** The draft's choices with this decision made. */
  choose(path: string, decision: Decision): Stances;
  decisions: BetterDecision[];
}

export function betterOf(given: Comparison["better"] = [], { choices, texts }: Draft<Stance>): Better {
  const earlier = new Map(given.map((each) => [each.path, each]));
  const paths = [...earlier.keys()];
  function decisionOn(path: string): Decision | undefined {
    if (!earlier.has(path)) return undefined;
    const side = choices[path]?.side;
    return side ? (side === "annotator" ? "accepted" : "rejected") : earlier.get(path)?.decision;
  }
  const noteOn = (path: string): string => texts[`remark.${path}`] ?? earlier.get(path)?.note ?? "";
  return {
    paths,
    undecided: paths.filter((path) => !decisionOn(path)),
    decisionOn,
    noteOn,
    choose: (path, decision) => ({
      ...choices,
      [path]: decision === "accepted" ? { side: "annotator", reason: "" } : { side: "reviewer" },
    }),
    decisions: paths.flatMap((path) => {
      const decision = decisionOn(path);
      return decision ? [{ path, decision, note: noteOn(path) || undefined }] : [];
    }),
  };
}
