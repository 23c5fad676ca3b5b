import { useMutation, type UseMutationResult, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { api } from "@/lib/client/api";
import type { TaskView } from "@/lib/contracts/tasks";
import type { Ruling } from "@/lib/domain/review/adjudicate";

/** Sends the rulings, then goes on to the project's next adjudication, or to its inbox. */
export function useApproval(
  id: string,
  onApproved: () => void,
): UseMutationResult<TaskView, Error, Ruling[]> {
  const client = useQueryClient();
  const router = useRouter();
  return useMutation({
    mutationFn: (cells: Ruling[]) => api("POST /tasks/{id}/adjudication", { id, cells }),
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
