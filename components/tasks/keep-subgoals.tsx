"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { useAction } from "@/lib/client/queries";

export function KeepSubgoals({ id }: { id: string }): ReactNode {
  const keep = useAction("PUT /tasks/{id}/goal", () => toast.success("Subgoal list kept"));
  return (
    <Button
      size="sm"
      pending={keep.isPending}
      onClick={() => keep.mutate({ id }, { onError: (error) => toast.error(error.message) })}
    >
      Keep the list
    </Button>
  );
}
