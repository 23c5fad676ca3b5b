import { GitFork } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { EffectBar, reachOf, STATUS_WORDS } from "@/components/forks/effect-bar";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { leaveField } from "@/components/workspace/keep-focus";
import type { ApiOutput } from "@/lib/client/api";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { StepEffect } from "@/lib/contracts/forks";
import type { Material } from "@/lib/contracts/passes";
import { gain } from "@/lib/domain/credit/targets";
import { effectWords, returnWords } from "@/lib/domain/credit/words";
import { count } from "@/lib/domain/wording";
import { BranchList } from "./branch-list";
import { type AnswersTo, ForkHere } from "./fork-here";
import { standingWords } from "./words";

export interface Inspected {
  taskId: string;
  material: Material;
  step: number;
  /** What the run itself returned, where that is known. */
  reward?: number | null;
  answersTo: AnswersTo;
  /** There is little room, so the branches are not listed. */
  brief?: boolean;
}

interface EffectPanelProps extends Inspected {
  forks: ApiOutput<"GET /tasks/{id}/forks">;
  onSignal(id: string): void;
}

function Measures({ effect, steps }: { effect: StepEffect; steps: StepEffect[] }): ReactNode {
  const { step, promise, status, rollouts } = effect;
  if (promise === null) return null;
  const progress = gain(steps.find((each) => each.step === step - 1)?.promise ?? null, promise);
  return (
    <p className="flex flex-wrap gap-x-3 text-xs text-muted tabular-nums">
      <span title="The mean return after the recorded action">
        Promise <span className="font-medium text-ink">{returnWords(promise)}</span>
      </span>
      <span title="This step’s promise less that of the step before">
        Progress{" "}
        {progress !== null ? (
          <span className="font-medium text-ink">{effectWords(progress)}</span>
        ) : step > 0 ? (
          `needs the promise of step ${step}`
        ) : (
          "undefined on the first step"
        )}
      </span>
      {status !== "unresolved" && <span>{count(rollouts, "rollout")}</span>}
    </p>
  );
}

/** What the forks say of the step in view, with the keys that fork it. */
export function EffectPanel({ forks, onSignal, ...inspected }: EffectPanelProps): ReactNode {
  const { material, step } = inspected;
  const { environment, signals, signalId, steps } = forks;
  const [forking, setForking] = useState<"step" | "run">();
  const effect = steps.find((each) => each.step === step);
  const enabled = environment !== null && Boolean(material.run?.steps.length);
  const shared = { group: "Forks", enabled };
  useShortcuts([
    { ...shared, id: "forks.step", keys: ["c"], label: "Fork this step", run: () => setForking("step") },
    { ...shared, id: "forks.run", keys: ["shift+c"], label: "Fork every step", run: () => setForking("run") },
  ]);
  if (!enabled && steps.length === 0) return null;

  return (
    <section aria-label="Effect" className="flex max-h-[45%] shrink-0 flex-col gap-1.5 border-t px-3 py-2">
      <div className="flex min-h-7 flex-wrap items-center gap-x-2 gap-y-1">
        <h2 className="text-xs font-semibold">Effect of step {step + 1}</h2>
        <span role="status" className="mr-auto flex text-xs text-muted">
          {effect ? (
            <Badge tone={STATUS_WORDS[effect.status].tone} title={STATUS_WORDS[effect.status].meaning}>
              {standingWords(effect)}
            </Badge>
          ) : (
            "Not forked"
          )}
        </span>
        {enabled && (
          <Button size="sm" keys="C" onClick={() => setForking("step")}>
            <GitFork aria-hidden /> Fork
          </Button>
        )}
      </div>
      {signals.length > 1 && (
        <Select
          aria-label="Effects from"
          value={signalId ?? ""}
          onChange={({ target }) => {
            onSignal(target.value);
            leaveField();
          }}
        >
          {signals.map(({ id, name }) => (
            <option key={id} value={id}>
              Effects from {name}
            </option>
          ))}
        </Select>
      )}
      {effect && (
        <>
          <EffectBar step={effect} reach={reachOf(steps)} />
          {effect.problem && (
            <Notice tone="warn">
              {effect.problem}{" "}
              {effect.status === "pending" && (
                <Link href={`/projects/${material.project.slug}/forks`} className="underline">
                  See the job
                </Link>
              )}
            </Notice>
          )}
          <Measures effect={effect} steps={steps} />
          {effect.rollouts > 0 && signalId && (
            <BranchList key={`${signalId} ${step}`} {...inspected} signalId={signalId} effect={effect} />
          )}
        </>
      )}
      {forking && (
        <ForkHere
          {...inspected}
          whole={forking === "run"}
          onStarted={(job) => onSignal(job.signalId)}
          onClose={() => setForking(undefined)}
        />
      )}
    </section>
  );
}
