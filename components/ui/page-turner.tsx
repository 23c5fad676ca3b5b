import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./button";

interface PageTurnerProps {
  /** From 1. */
  page: number;
  pages: number;
  onTurn(page: number): void;
}

/** The foot of a table with numbered pages. */
export function PageTurner({ page, pages, onTurn }: PageTurnerProps): ReactNode {
  if (pages < 2 && page < 2) return null;
  const look = { size: "sm", variant: "secondary" } as const;
  return (
    <nav aria-label="Pages" className="flex items-center justify-end gap-1.5 border-t px-4 py-2">
      <span role="status" className="mr-1.5 text-xs text-muted tabular-nums">
        Page {page.toLocaleString("en")} of {pages.toLocaleString("en")}
      </span>
      <IconButton {...look} label="Previous page" disabled={page <= 1} onClick={() => onTurn(page - 1)}>
        <ChevronLeft />
      </IconButton>
      <IconButton {...look} label="Next page" disabled={page >= pages} onClick={() => onTurn(page + 1)}>
        <ChevronRight />
      </IconButton>
    </nav>
  );
}
