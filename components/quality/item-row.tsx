import Link from "next/link";
import type { ReactNode } from "react";
import { TimeAgo } from "@/components/ui/time-ago";
import type { QualityItem } from "@/lib/contracts/quality";
import { number } from "@/lib/domain/wording";

interface ItemRowProps {
  item: QualityItem;
  note?: string;
  sides?: string[];
}

export function ItemRow({ item, note, sides = item.people }: ItemRowProps): ReactNode {
  const { taskId, trajectoryId, goal, at, cells, moreCells } = item;
  const href = (step?: number | null): string =>
    `/inspect/${taskId}${typeof step === "number" ? `?step=${step + 1}` : ""}`;
  return (
    <li className="py-2.5">
      <div className="flex items-baseline gap-3">
        <Link
          href={href(cells[0]?.step)}
          prefetch={false}
          className="min-w-0 truncate font-medium hover:underline"
        >
          {goal || trajectoryId}
        </Link>
        {note && <span className="ml-auto shrink-0 tabular-nums">{note}</span>}
      </div>
      <p className="flex gap-1.5 text-xs text-muted *:not-first:before:mr-1.5 *:not-first:before:content-['·']">
        <span className="max-w-64 truncate font-mono">{trajectoryId}</span>
        {sides.length > 0 && <span className="truncate">{sides.join(cells.length > 0 ? " / " : ", ")}</span>}
        <TimeAgo date={at} className="shrink-0" />
      </p>
      {cells.length > 0 && (
        <div className="mt-1.5 flex flex-wrap items-center gap-1 text-xs">
          {cells.map(({ path, step, field, values }) => (
            <Link
              key={path}
              href={href(step)}
              prefetch={false}
              title={values.map((value, side) => `${sides[side]}: ${value}`).join("\n")}
              className="max-w-full truncate rounded-sm border px-1.5 py-1 hover:border-line-strong hover:bg-sunken"
            >
              <span className="font-medium">
                {step === null
                  ? field
                  : path.endsWith(".label")
                    ? `Step ${step + 1}`
                    : `Step ${step + 1}, ${field}`}
              </span>{" "}
              <span className="text-muted">{values.join(" / ")}</span>
            </Link>
          ))}
          {moreCells > 0 && <span className="px-1 text-muted">and {number(moreCells)} more</span>}
        </div>
      )}
    </li>
  );
}
