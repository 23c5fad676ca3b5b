"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { Door, DoorTitle } from "./door";
import { leaveFor, ownPath } from "./session";
import { SignInForm } from "./sign-in-form";

function goOn(): Promise<never> {
  return leaveFor(ownPath(new URLSearchParams(location.search).get("next"), location.origin));
}

export function SignInPage(): ReactNode {
  const setup = useApi("GET /setup", {});
  return (
    <Door>
      <DoorTitle title="Sign in" />
      <Loaded query={setup}>
        {({ needed }) => (
          <>
            {needed && (
              <Notice title="Goldstep has no admin yet">
                To create the first account, open the setup link printed in the terminal where the server was
                started.
              </Notice>
            )}
            <SignInForm action="Sign in" onSignedIn={goOn} />
            {!needed && (
              <p className="text-xs text-muted">
                Forgot your password? An admin can give you a reset link. New here? Ask your project&apos;s
                lead for an invitation.
              </p>
            )}
          </>
        )}
      </Loaded>
    </Door>
  );
}
