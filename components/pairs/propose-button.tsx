import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { toast } from "sonner";
import { useProject } from "@/components/shell/use-project";
import { Button } from "@/components/ui/button";
import { api } from "@/lib/client/api";
import { count } from "@/lib/domain/wording";

/** One press stops at about a sitting's worth, or where the gold has few elements to go by. */
const ENOUGH_PAIRS = 300;
const ENOUGH_TASKS = 1000;

export function ProposeButton({ acknowledge, onDone }: { acknowledge?: true; onDone(): void }): ReactNode {
  const { slug } = useProject();
  const cursor = useRef<string>(undefined);

  async function propose(): Promise<void> {
    let [pairs, tasks] = [0, 0];
    do {
      const batch = await api("POST /projects/{slug}/pairs/proposals", {
        slug,
        acknowledge,
        cursor: cursor.current,
      });
      pairs += batch.proposed;
      tasks += batch.tasks;
      cursor.current = batch.next ?? undefined;
    } while (cursor.current && pairs < ENOUGH_PAIRS && tasks < ENOUGH_TASKS);
    const more = cursor.current && "More gold is left. Press again to go on.";
    // At the bottom it would cover the first pair's question.
    const position = "top-center";
    if (pairs > 0)
      toast.success(`Proposed ${count(pairs, "hard negative")}`, { description: more, position });
    else {
      const why = "One needs a gold step labelled +1, whose run lists the elements on its screen.";
      toast("No new hard negatives", { description: more ?? why, position });
    }
  }

  const { mutate, isPending } = useMutation({
    mutationFn: propose,
    networkMode: "always",
    onError: (error) => toast.error(error.message),
    onSettled: onDone,
  });
  return (
    <Button pending={isPending} onClick={() => mutate()}>
      Propose negatives
    </Button>
  );
}
