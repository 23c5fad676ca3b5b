import { useSyncExternalStore } from "react";

/** The page of the list that this tab last showed, to go back to and to walk through. */
export interface LastList {
  address: string;
  ids: string[];
}

const keyOf = (slug: string): string => `goldstep:task-list:${slug}`;
const never = () => (): void => {};

export function rememberList(slug: string, list: LastList): void {
  try {
    sessionStorage.setItem(keyOf(slug), JSON.stringify(list));
  } catch {
    // With no storage, a task's page leads back to the whole list.
  }
}

function read(slug: string): string | null {
  try {
    return sessionStorage.getItem(keyOf(slug));
  } catch {
    return null;
  }
}

/** Null unless the task was on that page. */
export function useLastList(slug: string, id: string): LastList | null {
  const text = useSyncExternalStore(
    never,
    () => read(slug),
    () => null,
  );
  const list = text ? (JSON.parse(text) as LastList) : null;
  return list?.ids.includes(id) ? list : null;
}
