import { type ReactNode, useRef, useState } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { WorkNotice } from "@/lib/client/work/entries";
import type { Session } from "@/lib/client/work/session";
import { keptText, reasonOf, titleOf } from "./notice-text";
import { useSessionValue } from "./use-session";

export function NoticeCard({ session, notice }: { session: Session; notice: WorkNotice }): ReactNode {
  const { kind, pass, marks = {}, subgoals } = notice;
  const isOpen = useSessionValue(session, () => session.pass?.id === pass.id);
  const isEditable = useSessionValue(session, () => isOpen && Boolean(session.draft?.editable));
  const box = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<string>();
  const kept = keptText(notice);
  const { slug, role } = session.options.target;

  const dismiss = (): void => void session.account.outbox.apply({ passId: pass.id, dismiss: [kind] });

  function enterAgain(): void {
    // The new edits are on the device before the notice, their only other copy, is gone.
    if (subgoals) session.draft?.writeSubgoals(subgoals);
    session.draft?.restore(marks);
    dismiss();
  }

  function copy(): void {
    box.current?.select();
    // navigator.clipboard does not exist on plain http.
    if (document.execCommand("copy")) setCopied(kept);
  }

  // The screen itself says why the pass that it shows came back.
  if (kind === "refused" && isOpen) return null;
  return (
    <Notice tone={kind === "lost" && !kept ? "warn" : "error"} title={titleOf(notice)} className="shadow-lg">
      {!isOpen && <p className="truncate">{pass.title}</p>}
      <p>{reasonOf(notice)}</p>
      {kept && (
        <textarea
          ref={box}
          readOnly
          aria-label="What you entered"
          value={kept}
          rows={Math.min(4, kept.split("\n").length)}
          className="mt-2 block w-full resize-none rounded-md border border-line bg-surface px-2 py-1 text-xs/5"
        />
      )}
      <div className="mt-2 mb-0.5 flex flex-wrap gap-2">
        {kept && isEditable && (
          <Button size="sm" onClick={enterAgain}>
            {kind === "stale" ? "Use mine" : "Enter again"}
          </Button>
        )}
        {kind !== "lost" &&
          !isOpen &&
          (pass.slug === slug && pass.role === role ? (
            <Button size="sm" onClick={() => void session.open(pass.id)}>
              Open it
            </Button>
          ) : (
            <ButtonLink size="sm" href={`/work/${pass.slug}/${pass.role}?pass=${pass.id}`}>
              Open it
            </ButtonLink>
          ))}
        {kept && (
          <Button size="sm" onClick={copy}>
            {copied === kept ? "Copied" : "Copy"}
          </Button>
        )}
        <Button size="sm" variant="ghost" onClick={dismiss}>
          {kind === "stale" ? "Discard mine" : kept ? "Discard" : "Dismiss"}
        </Button>
      </div>
    </Notice>
  );
}
