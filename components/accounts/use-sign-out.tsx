import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { messageOf } from "./form";
import { leaveFor, signOut } from "./session";

/** Render `warning`: it asks first when edits have not reached the server. */
export function useSignOut(destination: string): { start: () => void; pending: boolean; warning: ReactNode } {
  const [unsent, setUnsent] = useState(0);
  const { mutate, isPending } = useMutation({
    networkMode: "always",
    async mutationFn({ anyway }: { anyway: boolean }) {
      const { prepareSignOut } = await import("@/lib/client/work/sign-out");
      const left = await prepareSignOut();
      if (left > 0 && !anyway) return setUnsent(left);
      await signOut();
      await leaveFor(destination);
    },
    onError: (error) => toast.error(`You are still signed in. ${messageOf(error)}`),
  });

  const warning = (
    <Dialog
      open={unsent > 0}
      onOpenChange={() => setUnsent(0)}
      title={`${unsent === 1 ? "1 edit has" : `${unsent} edits have`} not been saved`}
      description="Unsaved edits exist only in this browser. Stay signed in until the server can be reached, and they will save themselves."
      footer={
        <>
          <Button variant="primary" className="order-last" onClick={() => setUnsent(0)}>
            Stay signed in
          </Button>
          <Button pending={isPending} onClick={() => mutate({ anyway: true })}>
            Sign out anyway
          </Button>
        </>
      }
    />
  );
  return { start: () => mutate({ anyway: false }), pending: isPending, warning };
}
