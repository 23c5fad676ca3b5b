import { useEffect, useState } from "react";
import { api, type ApiOutput } from "@/lib/client/api";

export type Advice = ApiOutput<"GET /passes/{id}/help">;

/** The task is drawn, and the next one asked for, before this takes its turn. */
const SETTLE_MS = 400;
const AWAITING_MS = 20_000;
const NONE: Advice = { precedents: [], questions: [] };

/** A pass's precedents and its holder's questions. They are extras: where they cannot be fetched, there are none. */
export function useAdvice(id: string): Advice & { refresh(): void } {
  const [loaded, setLoaded] = useState({ id, ...NONE });
  const [asked, setAsked] = useState(0);
  const awaiting = loaded.questions.some(({ status }) => status === "open");

  useEffect(() => {
    let current = true;
    const load = (): void =>
      void api("GET /passes/{id}/help", { id }).then(
        (advice) => current && setLoaded({ id, ...advice }),
        () => {},
      );
    const first = setTimeout(load, SETTLE_MS);
    const again = awaiting ? setInterval(() => document.hidden || load(), AWAITING_MS) : undefined;
    return () => {
      current = false;
      clearTimeout(first);
      clearInterval(again);
    };
  }, [id, asked, awaiting]);

  return {
    // The last task's precedents may be from this task's goal.
    precedents: loaded.id === id ? loaded.precedents : NONE.precedents,
    questions: loaded.questions,
    refresh: () => setAsked(asked + 1),
  };
}
