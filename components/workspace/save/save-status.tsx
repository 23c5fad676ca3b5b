"use client";

import clsx from "clsx";
import { Check, CircleAlert, CloudOff, CloudUpload, LogIn } from "lucide-react";
import type { ReactNode } from "react";
import { type SaveState, saveStateOf } from "@/lib/client/work/save-state";
import type { Session } from "@/lib/client/work/session";
import { useSession, useSessionValue } from "./use-session";

const looks = {
  saved: { Icon: Check, tone: "text-muted" },
  saving: { Icon: CloudUpload, tone: "text-muted" },
  offline: { Icon: CloudOff, tone: "bg-warn-soft text-warn" },
  "signed-out": { Icon: LogIn, tone: "bg-warn-soft text-warn" },
  failed: { Icon: CircleAlert, tone: "bg-bad-soft text-bad" },
};

function wording({ state, unsent, reason }: SaveState): string {
  if (state === "saved") return "Saved";
  if (state === "saving") return "Saving…";
  if (state === "failed") return `Not saved. ${reason}`;
  const kept = `${unsent.toLocaleString("en")} ${unsent === 1 ? "edit" : "edits"} kept on this device`;
  return [state === "offline" ? "Offline" : "Signed out", ...(unsent > 0 ? [kept] : [])].join(", ");
}

function Status({ session }: { session: Session }): ReactNode {
  const read = (): SaveState => saveStateOf(session.account, session.pass?.id);
  const state = useSessionValue(session, () => read().state);
  const text = useSessionValue(session, () => wording(read()));
  const { Icon, tone } = looks[state];
  const isRoutine = state === "saved" || state === "saving";
  return (
    <span
      data-testid="save-status"
      data-state={state}
      role="status"
      // Announcing each save would talk over every key press.
      aria-live={isRoutine ? "off" : "polite"}
      className={clsx("inline-flex h-6 max-w-96 min-w-20 items-center gap-1.5 rounded-md px-2 text-xs", tone)}
    >
      <Icon aria-hidden className="size-3.5 shrink-0" />
      <span className="truncate" title={isRoutine ? undefined : text}>
        {text}
      </span>
      {state === "signed-out" && (
        <a href="/signin" target="_blank" className="shrink-0 font-medium underline underline-offset-2">
          Sign in<span className="sr-only"> (opens a new tab)</span>
        </a>
      )}
    </span>
  );
}

export function SaveStatus(): ReactNode {
  const session = useSession();
  return session && <Status session={session} />;
}
