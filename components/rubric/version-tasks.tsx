import { keepPreviousData } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useProject } from "@/components/shell/use-project";
import { RunLink } from "@/components/tasks/run-link";
import { StateBadges } from "@/components/tasks/state-badges";
import { CursorPager } from "@/components/ui/cursor-pager";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";

export function VersionTasks({ number }: { number: number }): ReactNode {
  const { slug } = useProject();
  const [cursors, setCursors] = useState<number[]>([]);
  const query = useApi(
    "GET /projects/{slug}/rubric/versions/{number}/tasks",
    { slug, number: String(number), cursor: cursors.at(-1) },
    { placeholderData: keepPreviousData },
  );
  return (
    <Loaded query={query}>
      {({ tasks, next }) => (
        <div className="bg-canvas">
          <ul
            key={cursors.length}
            aria-label={`Tasks on version ${number}`}
            className="max-h-64 divide-y overflow-y-auto"
          >
            {tasks.map((task) => (
              <li
                key={task.id}
                className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-3 px-4 py-1.5"
              >
                <RunLink href={`/projects/${slug}/tasks/${task.id}`} run={task} />
                <StateBadges state={task.state} audit={null} />
              </li>
            ))}
          </ul>
          <CursorPager
            cursors={cursors}
            next={next}
            pending={query.isPlaceholderData}
            onChange={setCursors}
          />
        </div>
      )}
    </Loaded>
  );
}
