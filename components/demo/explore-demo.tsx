"use client";

import { Compass } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { useAction } from "@/lib/client/queries";

export function ExploreDemo(): ReactNode {
  const router = useRouter();
  const open = useAction("POST /demo", ({ slug }) => router.push(`/projects/${slug}`));
  const pending = open.isPending || open.isSuccess;
  return (
    <Button
      pending={pending}
      onClick={() => open.mutate({}, { onError: ({ message }) => toast.error(message) })}
    >
      <Compass />
      {pending ? "Setting up the demo…" : "Explore the demo"}
    </Button>
  );
}
