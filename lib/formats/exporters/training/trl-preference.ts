import type { PairKind } from "@/lib/domain/pairs/terms";
import type { Turn } from "@/lib/domain/trajectory/turn";
import type { Context, Exporter, GoldRun } from "../exporter";
import { jsonLine } from "./json-lines";
import { contrast, functionSchema, imagesFor, promptFor } from "./preference-chat";

export interface AcceptedPair {
  step: number;
  kind: PairKind;
  /** What is set against the recorded turn. */
  turn: Turn;
  grounded: boolean | null;
}

export interface PairedRun extends Pick<GoldRun, "trajectory"> {
  pairs: AcceptedPair[];
  /** From the demo, a sentence that says what it is. */
  demo?: string;
}

async function recordOf(
  { trajectory, demo }: PairedRun,
  pair: AcceptedPair,
  context: Context,
): Promise<object> {
  const { step, kind, turn, grounded } = pair;
  const recorded = trajectory.steps[step]!;
  const images: string[] = [];
  for (const reference of imagesFor(trajectory, step)) {
    const written = await context.image(reference);
    if (written !== reference) images.push(written);
  }
  return {
    id: trajectory.id,
    step,
    kind,
    groundedMinimal: grounded === true,
    demo,
    prompt: promptFor(trajectory, step, images.length),
    ...(kind === "better" ? contrast(turn, recorded) : contrast(recorded, turn)),
    tools: JSON.stringify((trajectory.tools ?? []).map(functionSchema)),
    images,
  };
}

export const trlPreference: Exporter<PairedRun> = {
  id: "trl-preference",
  title: "TRL preference pairs",
  description: "A chosen and a rejected action at a step, with the run so far and its screen, for DPO.",
  needs: "pairs",
  hasImages: true,
  extension: "jsonl",
  mediaType: "application/x-ndjson",
  async *write(runs, context) {
    for await (const run of runs)
      for (const pair of run.pairs) yield jsonLine(await recordOf(run, pair, context));
  },
};
