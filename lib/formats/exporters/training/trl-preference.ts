import type { PairKind } from "@/lib/domain/pairs/terms";
import type { Turn } from "@/lib/domain/trajectory/turn";
import type { Context, Exporter, GoldRun } from "../exporter";
import { jsonLine } from "./json-lines";
import {
  asPlainText,
  type ChatMessage,
  contrast,
  functionSchema,
  imagesFor,
  promptFor,
} from "./preference-chat";

export interface AcceptedPair {
  step: number;
  kind: PairKind;
  /** What is set against the recorded turn. */
  turn: Turn;
  grounded: boolean | null;
}

export interface PairedRun extends Pick<GoldRun, "trajectory"> {
  pairs: AcceptedPair[];
  /** Whether any run of the export has an image. TRL refuses a text model any data with an `images` column. */
  vision: boolean;
  /** From the demo, a sentence that says what it is. */
  demo?: string;
}

async function recordOf(
  { trajectory, vision, demo }: PairedRun,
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
  const { chosen, rejected } = kind === "better" ? contrast(turn, recorded) : contrast(recorded, turn);
  const write = (messages: ChatMessage[]): object[] => (vision ? messages : asPlainText(messages));
  return {
    id: trajectory.id,
    step,
    kind,
    groundedMinimal: grounded === true,
    demo,
    prompt: write(promptFor(trajectory, step, images.length)),
    chosen: write(chosen),
    rejected: write(rejected),
    tools: jsonLine((trajectory.tools ?? []).map(functionSchema)).trimEnd(),
    images: vision ? images : undefined,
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
