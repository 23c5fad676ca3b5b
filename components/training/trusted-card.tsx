import { keepPreviousData } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { type ReactNode, useDeferredValue, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { RunLink } from "@/components/tasks/run-link";
import { StateBadges } from "@/components/tasks/state-badges";
import { Badge } from "@/components/ui/badge";
import { CursorPager } from "@/components/ui/cursor-pager";
import { Card } from "@/components/ui/card";
import { Input } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { useApi } from "@/lib/client/queries";
import { useStateFor } from "@/lib/client/use-state-for";
import type { Training } from "@/lib/contracts/training";
import { TRUSTED_USES, type TrustedUse } from "@/lib/domain/training/kinds";
import { TrustSelect } from "./trust-select";
import { EXERCISE_NAMES } from "./wording";

export function TrustedCard({ trusted }: Pick<Training, "trusted">): ReactNode {
  const { slug } = useProject();
  const [view, setView] = useState<TrustedUse | "all">("all");
  const [text, setText] = useState("");
  const search = useDeferredValue(text.trim()) || undefined;
  const [cursors, setCursors] = useStateFor<number[]>(`${view} ${search}`, () => []);
  const query = useApi(
    "GET /projects/{slug}/trusted-tasks",
    { slug, use: view === "all" ? undefined : view, search, cursor: cursors.at(-1), limit: 10 },
    { placeholderData: keepPreviousData },
  );
  const views = [
    { value: "all" as const, label: "All gold" },
    ...TRUSTED_USES.map((use) => ({ value: use, label: `${EXERCISE_NAMES[use]} (${trusted[use]})` })),
  ];
  return (
    <Card
      flush
      id="trusted"
      title="Trusted tasks"
      description="Choose gold that you have read and that has one clear answer. Nobody meets the same task twice."
    >
      <div className="flex flex-wrap items-center justify-between gap-3 border-b px-4 py-2">
        <Segmented label="Show" options={views} value={view} onChange={setView} />
        <Input
          type="search"
          aria-label="Search gold"
          placeholder="Search goals and ids"
          className="w-64"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </div>
      <Loaded query={query}>
        {({ tasks, next }) =>
          tasks.length === 0 && cursors.length === 0 ? (
            <EmptyState
              icon={ShieldCheck}
              title={view === "all" && !search ? "No gold yet" : "No task matches"}
              description="Approved tasks can be trusted. A pilot or an imported label set is the quickest way to the first few."
            />
          ) : (
            <>
              <Table label="Gold tasks">
                <THead>
                  <Tr>
                    <Th>Task</Th>
                    <Th numeric>Steps</Th>
                    <Th>State</Th>
                    <Th>Trusted for</Th>
                  </Tr>
                </THead>
                <TBody>
                  {tasks.map((task) => (
                    <Tr key={task.id}>
                      <Td className="w-full max-w-0">
                        <RunLink href={`/inspect/${task.id}`} run={task} />
                      </Td>
                      <Td numeric>{task.stepCount}</Td>
                      <Td className="whitespace-nowrap">
                        {task.gold ? (
                          <StateBadges state="approved" audit={task.audit} />
                        ) : (
                          <Badge tone="warn">Out of gold, so not given out</Badge>
                        )}
                      </Td>
                      <Td>
                        <TrustSelect
                          slug={slug}
                          taskId={task.id}
                          use={task.use}
                          label={`Trust ${task.trajectoryId} for`}
                          className="w-36"
                        />
                      </Td>
                    </Tr>
                  ))}
                </TBody>
              </Table>
              <CursorPager
                cursors={cursors}
                next={next}
                pending={query.isPlaceholderData}
                onChange={setCursors}
              />
            </>
          )
        }
      </Loaded>
    </Card>
  );
}
