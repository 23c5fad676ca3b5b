import type { ReactNode } from "react";
import { Button } from "./button";

interface CursorPagerProps {
  /** Those that led to this page. */
  cursors: number[];
  next: number | null;
  pending: boolean;
  onChange(cursors: number[]): void;
}

export function CursorPager({ cursors, next, pending, onChange }: CursorPagerProps): ReactNode {
  if (next === null && cursors.length === 0) return null;
  return (
    <div className="flex justify-end gap-2 border-t px-4 py-2">
      <Button size="sm" disabled={cursors.length === 0} onClick={() => onChange(cursors.slice(0, -1))}>
        Previous
      </Button>
      <Button
        size="sm"
        disabled={next === null}
        pending={pending}
        onClick={() => onChange([...cursors, next ?? 0])}
      >
        Next
      </Button>
    </div>
  );
}
