import { targetsOf } from "@/lib/domain/credit/targets";
import { FACTUAL, type StepCredit } from "@/lib/domain/credit/terms";
import { rolloutCount } from "@/lib/domain/credit/words";
import type { Trajectory } from "@/lib/domain/trajectory/schema";
import { jsonLine } from "../exporters/training/json-lines";
import { promptText, stepText } from "../exporters/training/render";

/** One line a forked step, with the steps that led to it. */
export function* targetLines(run: Trajectory, credit: StepCredit[], lambda: number): Generator<string> {
  const prompt = promptText(run);
  const texts = run.steps.map(stepText);
  for (const own of targetsOf(credit, lambda)) {
    const { step, promise, progress, advantage, target, horizon, effect, interval, status, branches } = own;
    const others = branches.filter(({ name }) => name !== FACTUAL);
    yield jsonLine({
      trajectoryId: run.id,
      step,
      prompt,
      history: texts.slice(0, step),
      completion: texts[step],
      ...{ promise, progress, advantage, target, horizon, lambda, effect, interval, status },
      factualRollouts: rolloutCount(own) - rolloutCount({ branches: others }),
      alternatives: others.length,
      alternativeRollouts: rolloutCount({ branches: others }),
    });
  }
}
