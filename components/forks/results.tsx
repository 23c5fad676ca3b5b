import { keepPreviousData } from "@tanstack/react-query";
import Link from "next/link";
import { type ReactNode, useEffect, useState } from "react";
import { useAddress } from "@/components/agents/address";
import { DownloadTargets } from "@/components/rollouts/download-targets";
import { useProject } from "@/components/shell/use-project";
import { CountWarning } from "@/components/tasks/count-warning";
import { Card } from "@/components/ui/card";
import { CursorPager } from "@/components/ui/cursor-pager";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { EmptyState, Loaded } from "@/components/ui/states";
import { codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { useStateFor } from "@/lib/client/use-state-for";
import { FORK_STATUSES } from "@/lib/domain/forks/terms";
import { count } from "@/lib/domain/wording";
import { CountsTable } from "./counts-table";
import { STATUS_WORDS } from "./effect-bar";
import { ForkFailed } from "./fork-failed";
import { StepsTable } from "./steps-table";

interface ResultsProps {
  /** Changes whenever a job has moved on. */
  progress: string;
  /** Shown while the project has no replay signal. */
  empty: ReactNode;
}

function NoEnvironment(): ReactNode {
  const { slug, demo } = useProject();
  return (
    <p className="text-[13px] text-muted">
      To fork steps yourself,{" "}
      {demo && (
        <>
          run <code className="font-mono text-xs text-ink">npm run demo:env</code> in a checkout, add its
          address under Admin, Environments, and{" "}
        </>
      )}
      <Link href={`/projects/${slug}/settings`} className="text-accent underline">
        choose {demo ? "it" : "an environment"} in the settings
      </Link>
      .
    </p>
  );
}

export function Results({ progress, empty }: ResultsProps): ReactNode {
  const { slug } = useProject();
  const [read, write] = useAddress("pushState");
  const [acknowledge, setAcknowledge] = useState<true>();
  const view = {
    signalId: read("signal"),
    status: FORK_STATUSES.find((status) => status === read("status")),
    agent: read("agent"),
  };
  const [cursors, setCursors] = useStateFor<string[]>(JSON.stringify(view), () => []);
  const query = useApi(
    "GET /projects/{slug}/forks",
    { slug, ...view, cursor: cursors.at(-1), acknowledge },
    { placeholderData: keepPreviousData, gcTime: 0 },
  );
  const { refetch } = query;
  useEffect(() => void refetch({ cancelRefetch: false }), [progress, refetch]);

  if (codeOf(query.error) === "would-expose")
    return (
      <Card>
        <CountWarning onAccept={() => setAcknowledge(true)} />
      </Card>
    );
  return (
    <Loaded query={query}>
      {({ environment, signals, signalId, counts, agents, steps, withheld, next }) =>
        signalId === null ? (
          empty
        ) : (
          <>
            {withheld > 0 && (
              <Notice>This leaves out {count(withheld, "task")} hidden from you while you label.</Notice>
            )}
            {!environment && <NoEnvironment />}
            <CountsTable
              counts={counts}
              agents={agents}
              picker={
                signals.length > 1 && (
                  <Select
                    aria-label="Signal"
                    className="w-64"
                    value={signalId}
                    onChange={({ target }) => write({ signal: target.value, agent: undefined })}
                  >
                    {signals.map(({ id, name }) => (
                      <option key={id} value={id}>
                        Signal: {name}
                      </option>
                    ))}
                  </Select>
                )
              }
              onPick={write}
            />
            <Card
              flush
              title="Steps, most harmful first"
              aria-busy={query.isPlaceholderData}
              actions={
                <>
                  {environment && (
                    <ForkFailed steps={steps} signal={signals.find(({ id }) => id === signalId)?.name} />
                  )}
                  <Select
                    aria-label="Result"
                    value={view.status ?? ""}
                    onChange={({ target }) => write({ status: target.value })}
                  >
                    <option value="">Any result</option>
                    {FORK_STATUSES.map((status) => (
                      <option key={status} value={status}>
                        {STATUS_WORDS[status].label}
                      </option>
                    ))}
                  </Select>
                  {(agents.length > 1 || view.agent) && (
                    <Select
                      aria-label="Agent"
                      className="max-w-56"
                      value={view.agent ?? ""}
                      onChange={({ target }) => write({ agent: target.value })}
                    >
                      <option value="">Any agent</option>
                      {agents.map(({ agent }) => (
                        <option key={agent} value={agent}>
                          {agent}
                        </option>
                      ))}
                    </Select>
                  )}
                  <DownloadTargets signalId={signalId} />
                </>
              }
            >
              {steps.length > 0 ? (
                <StepsTable steps={steps} signalId={signalId} />
              ) : (
                <EmptyState title="No forked step matches" />
              )}
              <CursorPager
                cursors={cursors}
                next={next}
                pending={query.isPlaceholderData}
                onChange={setCursors}
              />
            </Card>
          </>
        )
      }
    </Loaded>
  );
}
