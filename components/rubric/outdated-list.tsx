import { type ReactNode, useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import type { Outdated } from "@/lib/contracts/rubrics";
import { VersionTasks } from "./version-tasks";

export type OutdatedVersion = Outdated["versions"][number];

export function Difference({ differs }: Pick<OutdatedVersion, "differs">): ReactNode {
  if (differs === "questions") return <Badge tone="warn">Outdated: other questions</Badge>;
  return <Badge>{differs ? "Same questions, earlier wording" : "The same rubric"}</Badge>;
}

/** One row for each earlier version that has work on it, which unfolds into its tasks. */
export function OutdatedList({ versions }: Pick<Outdated, "versions">): ReactNode {
  const [open, setOpen] = useState<number>();
  return (
    <ul className="divide-y">
      {versions.map(({ number, differs, unfinished, gold }) => (
        <li key={number} className="divide-y">
          <div className="flex flex-wrap items-center gap-x-3 gap-y-1 py-2 pr-2 pl-4">
            <span className="font-medium">Version {number}</span>
            <Difference differs={differs} />
            <span className="ml-auto tabular-nums">
              {gold.tasks.toLocaleString("en")} gold, {unfinished.tasks.toLocaleString("en")} unfinished
            </span>
            <Button
              size="sm"
              variant="ghost"
              aria-expanded={open === number}
              onClick={() => setOpen(open === number ? undefined : number)}
            >
              {open === number ? "Hide" : "Show"} the tasks
            </Button>
          </div>
          {open === number && <VersionTasks number={number} />}
        </li>
      ))}
    </ul>
  );
}
