import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Columns2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { Loaded, Skeleton } from "@/components/ui/states";
import { api } from "@/lib/client/api";
import { useShortcuts } from "@/lib/client/keys/use-shortcuts";
import type { BranchView, StepEffect } from "@/lib/contracts/forks";
import { returnWords } from "@/lib/domain/credit/words";
import { Beside } from "./beside";
import type { Inspected } from "./effect-panel";
import { actionWords, KIND_WORDS, returnsWords } from "./words";

const ROUTE = "GET /tasks/{id}/forks/{step}";

/** The alternative that shows the effect best: the lowest where the step helped, and else the highest. */
function mostTelling(branches: BranchView[], { status }: StepEffect): BranchView | undefined {
  const way = status === "helped" ? 1 : -1;
  const alternatives = branches.filter(({ kind }) => kind !== "factual");
  return alternatives.sort((a, b) => way * (a.mean - b.mean))[0] ?? branches[0];
}

type BranchListProps = Inspected & { signalId: string; effect: StepEffect };

/** The branches from the step in view, each of which opens beside the original. */
export function BranchList({ signalId, effect, brief, ...inspected }: BranchListProps): ReactNode {
  const input = { id: inspected.taskId, step: String(effect.step), signalId };
  const query = useQuery({
    // Read again whenever a rollout has come in.
    queryKey: [ROUTE, input, effect.rollouts],
    queryFn: ({ signal }) => api(ROUTE, input, { signal }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const branches = query.data?.branches ?? [];
  // True until one is picked, so that the key works before the branches are here.
  const [opened, setOpened] = useState<string | boolean>(false);
  const label = "Open a branch beside the original";
  useShortcuts([{ id: "forks.beside", keys: ["w"], label, group: "Forks", run: () => setOpened(true) }]);
  const shown =
    opened === true ? mostTelling(branches, effect) : branches.find(({ name }) => name === opened);

  const list = (): ReactNode =>
    !brief && (
      <ul aria-label="Branches" className="-mx-1.5 min-h-0 overflow-y-auto">
        {branches.map((branch) => (
          <li key={branch.name}>
            <button
              type="button"
              onClick={() => setOpened(branch.name)}
              className="flex min-h-6 w-full items-center gap-2 rounded-sm px-1.5 text-left text-xs tabular-nums -outline-offset-2 hover:bg-sunken"
            >
              <span className="w-14 shrink-0 text-muted">{KIND_WORDS[branch.kind]}</span>
              <span className="min-w-20 flex-1 truncate" title={actionWords(branch)}>
                {actionWords(branch)}
              </span>
              <span className="truncate text-muted" title="Returns">
                {returnsWords(branch)}
              </span>
              <span className="ml-1 shrink-0 font-medium">
                <span className="font-normal text-muted">mean </span>
                {returnWords(branch.mean)}
              </span>
            </button>
          </li>
        ))}
      </ul>
    );
  return (
    <>
      <Loaded query={query} skeleton={brief ? <></> : <Skeleton className="h-12" />}>
        {list}
      </Loaded>
      <Button
        size="sm"
        variant="ghost"
        keys="W"
        className="-ml-2.5 self-start"
        onClick={() => setOpened(true)}
      >
        <Columns2 aria-hidden /> {label}
      </Button>
      {shown && (
        <Beside
          {...inspected}
          effect={effect}
          branches={branches}
          branch={shown}
          onBranch={setOpened}
          onClose={() => setOpened(false)}
        />
      )}
    </>
  );
}
