"use client";

import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { hasStatus } from "@/components/shell/use-require-session";
import { ButtonLink } from "@/components/ui/button";
import { Logo } from "@/components/ui/logo";
import { Loaded } from "@/components/ui/states";

/** The frame of every page that is seen without a session. */
export function Door({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-104 flex-col items-center gap-6 px-4 pt-[14vh] pb-10">
      <Logo />
      <div className="flex w-full flex-col gap-5 rounded-xl border bg-surface p-7 shadow-xs">{children}</div>
    </main>
  );
}

export function DoorTitle({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="wrap-anywhere">
      <h1 className="text-lg font-semibold tracking-tight">{title}</h1>
      {children && <p className="mt-1 text-pretty text-muted">{children}</p>}
    </div>
  );
}

/** A page behind a one-time link, which `query` checks. */
export function LinkDoor<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  return (
    <Door>
      {hasStatus(query.error, 404) ? (
        <>
          <DoorTitle title="This link no longer works">{query.error?.message}</DoorTitle>
          <ButtonLink href="/">Go to Goldstep</ButtonLink>
        </>
      ) : (
        <Loaded query={query}>{children}</Loaded>
      )}
    </Door>
  );
}
