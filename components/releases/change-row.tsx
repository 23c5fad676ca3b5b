import { ArrowRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import type { ChangeKind, ReleaseChange } from "@/lib/contracts/releases";
import type { Value } from "@/lib/domain/cells/cell";
import { parsePath } from "@/lib/domain/cells/path";
import { describeValue, findField } from "@/lib/domain/rubric/fields";
import type { Rubric } from "@/lib/domain/rubric/schema";
import { count } from "@/lib/domain/wording";
import { SPLIT_NAMES } from "./wording";

const Arrow = (): ReactNode => (
  <ArrowRight role="img" aria-label="to" className="size-3.5 shrink-0 text-muted" />
);

function CellRow({
  taskId,
  rubric,
  path,
  from,
  to,
}: ReleaseChange["cells"][number] & { taskId: string; rubric: Rubric }): ReactNode {
  const about = parsePath(path);
  const field = about && findField(rubric, about.scope, about.key);
  const step = about?.scope === "step" ? about.step + 1 : null;
  const subject = step ? `Step ${step} · ` : about?.scope === "subgoal" ? `Subgoal ${about.subgoal} · ` : "";
  const words = (value: Value | null): string =>
    value === null ? "No answer" : field ? describeValue(field, value, []) : JSON.stringify(value);
  return (
    <li className="flex items-center gap-2">
      <Link
        href={`/inspect/${taskId}${step ? `?step=${step}` : ""}`}
        prefetch={false}
        title={path}
        className="w-56 shrink-0 truncate py-0.5 text-muted hover:text-ink hover:underline"
      >
        {field ? subject + field.label : path}
      </Link>
      <span className="wrap-anywhere text-muted">{words(from)}</span>
      <Arrow />
      <span className="font-medium wrap-anywhere">{words(to)}</span>
    </li>
  );
}

export function ChangeRow({
  change,
  kind,
  rubric,
}: {
  change: ReleaseChange;
  kind: ChangeKind;
  rubric: Rubric;
}): ReactNode {
  const { taskId, trajectoryId, goal, from, to, cells, changedCells } = change;
  const [before, after] = [from, to].map((splits) => splits.map((split) => SPLIT_NAMES[split]).join(" and "));
  const moved = before && after && before !== after;
  return (
    <li className="px-4 py-2.5">
      <div className="flex items-center gap-2">
        <Link
          href={`/inspect/${taskId}`}
          prefetch={false}
          className="mr-auto truncate font-medium hover:underline"
        >
          {kind === "moved" ? goal : trajectoryId}
        </Link>
        {moved && <Badge>{before}</Badge>}
        {moved && <Arrow />}
        <Badge tone={moved ? "warn" : "plain"}>{after || before}</Badge>
      </div>
      {kind !== "moved" && <p className="truncate text-[13px] text-muted">{goal}</p>}
      {cells.length > 0 && (
        <ul className="mt-1.5 border-l-2 pl-3 text-[13px]">
          {cells.map((cell) => (
            <CellRow key={cell.path} {...cell} taskId={taskId} rubric={rubric} />
          ))}
          {changedCells > cells.length && (
            <li className="text-muted">And {count(changedCells - cells.length, "more cell")}.</li>
          )}
        </ul>
      )}
    </li>
  );
}
