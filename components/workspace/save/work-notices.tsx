"use client";

import type { ReactNode } from "react";
import { lazyModule } from "@/components/text/lazy-module";
import { useEarlyModule } from "@/components/text/use-early-module";
import type { Session } from "@/lib/client/work/session";
import { useSession, useSessionValue } from "./use-session";

const card = lazyModule(() => import("./notice-card"));

function Notices({ session }: { session: Session }): ReactNode {
  const notices = useSessionValue(session, session.account.outbox.notices.get);
  const NoticeCard = useEarlyModule(card, notices.length > 0)?.NoticeCard;
  if (!NoticeCard) return null;
  return (
    <div
      data-testid="work-notices"
      className="fixed bottom-8 left-2 z-40 flex max-h-[70dvh] w-104 max-w-[calc(100vw-1rem)] flex-col gap-2 overflow-y-auto p-2 empty:hidden"
    >
      {notices.map((notice) => (
        <NoticeCard key={`${notice.pass.id} ${notice.kind}`} session={session} notice={notice} />
      ))}
    </div>
  );
}

/** Work that came back from the server. It floats over the screen, so nothing moves under the person. */
export function WorkNotices(): ReactNode {
  const session = useSession();
  return session && <Notices session={session} />;
}
