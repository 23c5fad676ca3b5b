import { useState } from "react";
import { useMe } from "@/components/shell/use-me";
import { useProject } from "@/components/shell/use-project";

function read<T>(key: string): T | null {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "null") as T | null;
  } catch {
    return null;
  }
}

/** One person's unsaved edit in this project. It outlives a reload, a closed tab and a lapsed session, unless it is `passing`. */
export function useDraft<T>(name: string): [T | null, (draft: T | null, passing?: boolean) => void] {
  const key = `goldstep.draft.${name}.${useMe().id}.${useProject().id}`;
  const [draft, setDraft] = useState(() => read<T>(key));
  return [
    draft,
    (next, passing) => {
      setDraft(next);
      if (next === null || passing) localStorage.removeItem(key);
      else localStorage.setItem(key, JSON.stringify(next));
    },
  ];
}
