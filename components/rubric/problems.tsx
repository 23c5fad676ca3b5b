import type { ReactNode } from "react";
import type { Problem } from "@/lib/domain/rubric/check/problem";

/** The problems at or below a place, with paths that start from it. */
export function under(problems: Problem[], ...place: Problem["path"]): Problem[] {
  return problems
    .filter(({ path }) => place.every((part, at) => path[at] === part))
    .map(({ path, message }) => ({ path: path.slice(place.length), message }));
}

/** What is wrong at exactly this place, in one line. */
export function errorAt(problems: Problem[], ...place: Problem["path"]): string | undefined {
  const here = under(problems, ...place).filter(({ path }) => path.length === 0);
  return [...new Set(here.map(({ message }) => message))].join(" ") || undefined;
}

export function ProblemLine({ children }: { children?: string }): ReactNode {
  return (
    children && (
      <p role="alert" className="text-xs text-bad">
        {children}
      </p>
    )
  );
}
