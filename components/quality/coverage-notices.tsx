import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useAction } from "@/lib/client/queries";
import { count } from "@/lib/domain/wording";

interface CoverageProps {
  slug: string;
  withheld: number;
  unseen: number;
  pending: number;
}

/** What the figures leave out. */
export function CoverageNotices({ slug, withheld, unseen, pending }: CoverageProps): ReactNode {
  const expose = useAction("POST /projects/{slug}/quality/exposure");
  return (
    <>
      {pending > 0 && (
        <Notice tone="warn" title={`Still counting: ${count(pending, "task")} to go`}>
          The figures are incomplete until then. They refresh by themselves.
        </Notice>
      )}
      {withheld > 0 && (
        <Notice>
          The figures leave out {count(withheld, "task")} until you submit or skip your open blind pass.
        </Notice>
      )}
      {unseen > 0 && (
        <Notice
          action={
            <Button
              size="sm"
              pending={expose.isPending}
              onClick={() => expose.mutate({ slug }, { onError: (error) => toast.error(error.message) })}
            >
              Include them
            </Button>
          }
        >
          The figures leave out {count(unseen, "task")} that you could still be given. Include them, and you
          will never get a blind pass on them.
        </Notice>
      )}
    </>
  );
}
