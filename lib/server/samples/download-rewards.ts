import { advantages, outcomeReward, whyNoGroup } from "@/lib/domain/signals/samples";
import { meanOf } from "@/lib/domain/sums";
import { transaction } from "../db/client";
import { encode, toBody } from "../exports/download";
import type { Handler } from "../http/handler";
import { conflict } from "../http/problem";
import { blindProblem, showMany } from "../visibility/rule";
import { loadSamples, type StoredGroup } from "./load-samples";

function linesOf({ trajectoryId, numbers, gold, samples }: StoredGroup): string[] {
  const rewards = samples.map((sample) => outcomeReward(gold, sample));
  const groupMean = meanOf(rewards);
  return advantages(rewards).map((advantage, index) => {
    const { outcome, failed = false } = samples[index]!;
    const sample = { trajectoryId, sample: numbers[index], failed, outcome, goldOutcome: gold.outcome };
    return `${JSON.stringify({ ...sample, reward: rewards[index], groupMean, advantage })}\n`;
  });
}

export const downloadRewards: Handler<"GET /projects/{slug}/samples/rewards"> = async (actor, input) => {
  const { project, pages, pending, withheld } = await loadSamples(actor, input);
  if (pending > 0) throw conflict("Some gold is still being read. Try again in a moment.");

  async function* lines(): AsyncGenerator<string> {
    for await (const page of pages) {
      const groups = page.filter((run) => !whyNoGroup(run));
      const ids = groups.map(({ taskId }) => taskId);
      const shown = await transaction((tx) => showMany(tx, actor, project.id, ids));
      // A pass claimed during the download. The headers have gone, so stopping is the only way to say so.
      if (shown.length < ids.length) throw blindProblem();
      yield groups.flatMap(linesOf).join("");
    }
  }
  return new Response(toBody(encode(lines())), {
    headers: {
      "content-type": "application/x-ndjson",
      "content-disposition": `attachment; filename="${project.slug}-rewards.jsonl"`,
      "goldstep-withheld": String(withheld),
    },
  });
};
