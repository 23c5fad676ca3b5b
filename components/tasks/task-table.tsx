import clsx from "clsx";
import { EyeOff } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Checkbox } from "@/components/ui/input";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { TimeAgo } from "@/components/ui/time-ago";
import type { TaskRow } from "@/lib/contracts/task-list";
import { number } from "@/lib/domain/wording";
import type { Ticks } from "./bulk/use-ticks";
import { StateBadges } from "./state-badges";
import { useRowKeys } from "./use-row-keys";
import { ROLE_NAMES } from "./wording";

/** Whoever holds the task comes first, in full ink. */
function People({ task: { people, holder, withheld } }: { task: TaskRow }): ReactNode {
  if (withheld) {
    return (
      <span className="flex items-center gap-1.5 text-muted" title="Hidden while you label it">
        <EyeOff aria-hidden className="size-3.5" />
        Hidden
      </span>
    );
  }
  const others = people.filter(({ id }) => id !== holder?.id).map(({ name }) => name);
  const roles = people.map(
    ({ id, name, role }) => `${ROLE_NAMES[role]}: ${name}${id === holder?.id ? " (holds it)" : ""}`,
  );
  return (
    <span title={roles.join("\n")} className="block truncate text-muted">
      {holder && <span className="font-medium text-ink">{holder.name}</span>}
      {holder && others.length > 0 && ", "}
      {others.join(", ")}
    </span>
  );
}

export function TaskTable({
  slug,
  tasks,
  ticks,
}: {
  slug: string;
  tasks: TaskRow[];
  ticks: Ticks;
}): ReactNode {
  const ids = tasks.map(({ id }) => id);
  const body = useRowKeys(ids, ticks);
  const all = ids.every(ticks.has);
  // A column with nothing in it leaves its room to the goal.
  const named = tasks.some(({ policy }) => policy);
  const worked = tasks.some(({ people, withheld }) => withheld || people.length > 0);
  return (
    <Table
      label="Tasks"
      className="min-w-5xl table-fixed text-[13px] [&_:is(td,th):not(:first-child,:last-child)]:px-2"
    >
      <THead>
        <Tr>
          <Th className="w-9 pr-0!">
            <Checkbox
              aria-label="Select this page"
              className="block"
              checked={all}
              ref={(box) => void (box && (box.indeterminate = !all && ids.some(ticks.has)))}
              onChange={() => ticks.set(ids, !all)}
            />
          </Th>
          <Th>Goal and id</Th>
          <Th className={named ? "w-40" : "w-16"}>Policy</Th>
          <Th numeric className="w-13">
            Steps
          </Th>
          <Th numeric className="w-16">
            Priority
          </Th>
          <Th className={tasks.some(({ audit }) => audit) ? "w-52" : "w-32"}>State</Th>
          <Th className={worked ? "w-48" : "w-16"}>People</Th>
          <Th className="w-32">Since</Th>
        </Tr>
      </THead>
      <TBody ref={body}>
        {tasks.map((task) => (
          <Tr
            key={task.id}
            className={clsx(
              "-outline-offset-2 outline-accent has-[a:focus-visible]:outline-2",
              ticks.has(task.id) && "bg-accent-soft/50!",
            )}
          >
            <Td className="pr-0!">
              <Checkbox
                aria-label={`Select ${task.trajectoryId}`}
                className="block"
                checked={ticks.has(task.id)}
                onChange={({ target }) => ticks.set([task.id], target.checked)}
              />
            </Td>
            <Td className="py-1!">
              <Link
                href={`/projects/${slug}/tasks/${task.id}`}
                prefetch={false}
                title={task.goal}
                className="block scroll-my-16 truncate outline-none! hover:underline"
              >
                {task.goal || <span className="text-muted italic">No goal yet</span>}
              </Link>
              <p title={task.trajectoryId} className="truncate font-mono text-[11px]/4 text-muted">
                {task.trajectoryId}
              </p>
            </Td>
            <Td title={task.policy ?? undefined} className="truncate text-muted">
              {task.policy}
            </Td>
            <Td numeric>{number(task.stepCount)}</Td>
            <Td numeric className={task.priority === 0 ? "text-muted" : "font-semibold"}>
              {number(task.priority)}
            </Td>
            <Td>
              <StateBadges state={task.state} audit={task.audit} />
            </Td>
            <Td>
              <People task={task} />
            </Td>
            <Td className="whitespace-nowrap text-muted">
              <TimeAgo date={task.stateSince} />
            </Td>
          </Tr>
        ))}
      </TBody>
    </Table>
  );
}
