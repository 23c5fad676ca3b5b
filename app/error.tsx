"use client";

import type { ReactNode } from "react";
import { Door, DoorTitle } from "@/components/accounts/door";
import { Button, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";

export default function ErrorPage({ error }: { error: Error }): ReactNode {
  return (
    <Door>
      <DoorTitle title="This page stopped working">
        Reloading usually fixes it, and your labels are kept.
      </DoorTitle>
      <Notice tone="error">{error.message}</Notice>
      <div className="grid grid-cols-2 gap-2">
        <ButtonLink href="/">Go home</ButtonLink>
        <Button variant="primary" onClick={() => location.reload()}>
          Reload
        </Button>
      </div>
    </Door>
  );
}
