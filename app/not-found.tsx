import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Door, DoorTitle } from "@/components/accounts/door";
import { ButtonLink } from "@/components/ui/button";

export const metadata: Metadata = { title: "Page not found" };

export default function NotFound(): ReactNode {
  return (
    <Door>
      <DoorTitle title="Page not found">
        There is nothing at this address. Check that the whole link was copied.
      </DoorTitle>
      <ButtonLink href="/">Go home</ButtonLink>
    </Door>
  );
}
