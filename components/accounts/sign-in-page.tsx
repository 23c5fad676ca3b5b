"use client";

import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { type RefusalCode, REFUSALS } from "@/lib/domain/project/refusals";
import { Door, DoorTitle } from "./door";
import { leaveFor, ownPath } from "./session";
import { SignInForm } from "./sign-in-form";
import { WaysIn } from "./ways-in";

/** Refusals that another company account might not meet. */
const OF_THE_ACCOUNT = ["unverified", "uninvited", "taken", "mismatch", "closed"];

function Connected({ next }: { next: string }): ReactNode {
  return (
    <>
      <DoorTitle title="Your company account is connected">
        Use it to sign in from now on. Your work is as you left it. Your old password, sessions and API tokens
        have ended, so that nobody else keeps a way in. Make new tokens on your account page.
      </DoorTitle>
      <Button autoFocus variant="primary" onClick={() => void leaveFor(next)}>
        Continue
      </Button>
    </>
  );
}

function SignIn({ needed }: { needed: boolean }): ReactNode {
  const query = useSearchParams();
  const next = ownPath(query.get("next"), location.origin);
  const error = query.get("error");
  if (query.has("connected")) return <Connected next={next} />;
  return (
    <>
      <DoorTitle title="Sign in" />
      {error && (
        <Notice tone="error">
          {REFUSALS[Object.hasOwn(REFUSALS, error) ? (error as RefusalCode) : "failed"]}
        </Notice>
      )}
      {needed && !next.startsWith("/setup/") && (
        <Notice title="Goldstep has no admin yet">
          To create the first account, open the setup link printed in the terminal where the server was
          started.
        </Notice>
      )}
      <WaysIn next={error === "dead-link" ? "/" : next} askAgain={OF_THE_ACCOUNT.includes(error ?? "")}>
        <SignInForm action="Sign in" onSignedIn={() => leaveFor(next)} />
        {!needed && (
          <div className="space-y-1.5 text-xs text-muted">
            <p>
              Forgot your password? Ask an admin for a reset link, or run{" "}
              <code className="whitespace-nowrap">goldstep reset-password</code> on the server.
            </p>
            <p>New here? Ask your project&apos;s lead for an invitation.</p>
          </div>
        )}
      </WaysIn>
    </>
  );
}

export function SignInPage(): ReactNode {
  const setup = useApi("GET /setup", {});
  // Asked for now, so that it does not wait for the other.
  useApi("GET /sign-in", {});
  return (
    <Door>
      <Loaded query={setup}>{({ needed }) => <SignIn needed={needed} />}</Loaded>
    </Door>
  );
}
