import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { Kbd } from "@/components/ui/kbd";
import type { ApiOutput } from "@/lib/client/api";
import { count, number } from "@/lib/domain/wording";

type Page = ApiOutput<"GET /projects/{slug}/tasks">;

const KEYS = { "J K": "move", X: "select", Enter: "open" };

export function Matches({ page: { tasks, total, before } }: { page: Page }): ReactNode {
  return (
    <>
      <span role="status" className="font-medium tabular-nums">
        {tasks.length < total && `${number(before + 1)}–${number(before + tasks.length)} of `}
        {count(total, "task")}
      </span>
      <span aria-hidden className="ml-auto flex gap-3 text-xs text-muted">
        {Object.entries(KEYS).map(([keys, meaning]) => (
          <span key={keys} className="flex items-center gap-1">
            {keys.split(" ").map((key) => (
              <Kbd key={key}>{key}</Kbd>
            ))}
            {meaning}
          </span>
        ))}
      </span>
    </>
  );
}

interface PagerProps {
  next: Page["next"];
  trail: string[];
  onTurn(trail: string[]): void;
}

export function Pager({ next, trail, onTurn }: PagerProps): ReactNode {
  if (next === null && trail.length === 0) return null;
  const turn = { size: "sm", variant: "secondary" } as const;
  return (
    <nav aria-label="Pages" className="flex gap-1.5 border-l pl-3">
      <IconButton
        {...turn}
        label="Previous page"
        disabled={trail.length === 0}
        onClick={() => onTurn(trail.slice(0, -1))}
      >
        <ChevronLeft />
      </IconButton>
      <IconButton
        {...turn}
        label="Next page"
        disabled={next === null}
        onClick={() => onTurn([...trail, String(next)])}
      >
        <ChevronRight />
      </IconButton>
    </nav>
  );
}
