import { keepPreviousData } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { READ_ONCE } from "@/components/inspect/inspection";
import { Loaded } from "@/components/ui/states";
import { codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { EffectMark } from "./effect-mark";
import { EffectPanel, type Inspected } from "./effect-panel";

const POLL_MS = 1000;

/**
 * A task's effects, as marks for the rail and a panel on the step in view. Enable it only once the lead has
 * been shown the task's labels: it gives no warning of its own.
 */
export function useForks({ enabled, ...inspected }: Inspected & { enabled: boolean }): {
  railMark(step: number): ReactNode;
  panel: ReactNode;
} {
  const [signalId, setSignalId] = useState(
    () => new URLSearchParams(location.search).get("signal") ?? undefined,
  );
  const query = useApi(
    "GET /tasks/{id}/forks",
    { id: inspected.taskId, signalId },
    {
      ...READ_ONCE,
      enabled,
      placeholderData: keepPreviousData,
      refetchInterval: ({ state }) => state.data?.steps.some(({ status }) => status === "pending") && POLL_MS,
    },
  );
  // A link can outlive its signal.
  if (signalId && codeOf(query.error) === "not-found") setSignalId(undefined);

  function onSignal(id: string): void {
    const url = new URL(location.href);
    url.searchParams.set("signal", id);
    history.replaceState(history.state, "", url);
    setSignalId(id);
  }

  return {
    railMark(step) {
      const effect = query.data?.steps.find((each) => each.step === step);
      return effect && <EffectMark effect={effect} />;
    },
    panel: enabled && (
      <Loaded query={query} skeleton={<></>}>
        {(forks) => <EffectPanel {...inspected} forks={forks} onSignal={onSignal} />}
      </Loaded>
    ),
  };
}
