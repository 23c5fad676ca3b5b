import type { VerdictInput } from "@/lib/client/work/types";
import type { Row } from "@/lib/domain/review/schema";
import { followerPaths } from "./rows";

/** The side that a reviewer takes on a disputed cell. `root` is the cell that it was conceded along with. */
export type Stance = { side: "reviewer" } | { side: "annotator"; reason: string; root?: string };
export type Stances = Record<string, Stance>;

function withoutFollowers(stances: Stances, path: string): Stances {
  return Object.fromEntries(
    Object.entries(stances).filter(([, stance]) => stance.side === "reviewer" || stance.root !== path),
  );
}

/** The labels that go with a concession of `path`: its followers, less those decided on their own. */
export function concededWith(stances: Stances, rows: Row[], path: string): string[] {
  const others = withoutFollowers(stances, path);
  return followerPaths(rows, path).filter((follower) => !others[follower]);
}

export function concede(stances: Stances, path: string, reason: string, followers: string[]): Stances {
  const next = withoutFollowers(stances, path);
  next[path] = { side: "annotator", reason };
  for (const follower of followers) next[follower] = { side: "annotator", reason, root: path };
  return next;
}

export function keep(stances: Stances, path: string): Stances {
  return { ...withoutFollowers(stances, path), [path]: { side: "reviewer" } };
}

export function withStances(rows: Row[], stances: Stances): Row[] {
  return rows.map((row) => (stances[row.path]?.side === "annotator" ? { ...row, status: "conceded" } : row));
}

/** Each concession is named, so the server concedes exactly what the screen showed. */
export function concessionsOf(stances: Stances): VerdictInput["conceded"] {
  return Object.entries(stances).flatMap(([path, stance]) =>
    stance.side === "annotator" ? [{ path, note: stance.reason, alone: true }] : [],
  );
}
