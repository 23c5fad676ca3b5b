import { useMutation, type UseMutationResult, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { messageOf } from "@/components/accounts/form";
import { api } from "@/lib/client/api";
import type { TaskView } from "@/lib/contracts/tasks";
import type { Ruling } from "@/lib/domain/review/adjudicate";
import type { Planned } from "./planned-precedents";

export interface Judgment {
  rulings: Ruling[];
  precedents: Planned[];
}

async function send(id: string, { rulings, precedents }: Judgment): Promise<TaskView> {
  const task = await api("POST /tasks/{id}/adjudication", { id, cells: rulings });
  for (const precedent of precedents) {
    const save = (): Promise<unknown> =>
      api("POST /projects/{slug}/precedents", { slug: task.project, taskId: id, ...precedent }).catch(
        (error: Error) =>
          // The approval stands, and the toast keeps what was written until it is saved or dismissed.
          toast.error(`The precedent “${precedent.title}” was not saved`, {
            description: messageOf(error),
            duration: Infinity,
            closeButton: true,
            action: { label: "Try again", onClick: () => void save() },
          }),
      );
    await save();
  }
  return task;
}

/** Sends the rulings and their precedents, then goes on to the project's next adjudication, or to its inbox. */
export function useApproval(
  id: string,
  onApproved: () => void,
): UseMutationResult<TaskView, Error, Judgment> {
  const client = useQueryClient();
  const router = useRouter();
  return useMutation({
    mutationFn: (judgment: Judgment) => send(id, judgment),
    networkMode: "always",
    async onSuccess({ project: slug, trajectoryId }) {
      onApproved();
      toast("Approved", { description: trajectoryId, duration: 2000 });
      void client.invalidateQueries({ refetchType: "none" });
      // The approval stands even if this fails, and the inbox then reports its own error.
      const inbox = await api("GET /projects/{slug}/inbox", { slug }).catch(() => null);
      const next = inbox?.items.find(({ kind }) => kind === "adjudication");
      router.push(next ? `/inspect/${next.task.id}` : `/projects/${slug}/inbox`);
    },
  });
}
