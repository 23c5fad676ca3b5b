import { useMutation, type UseMutationResult, useQueryClient } from "@tanstack/react-query";
import { type ApiOutput, apiUrl, errorOf } from "@/lib/client/api";

const ROUTE = "POST /projects/{slug}/goal-table";

export type TableReport = ApiOutput<typeof ROUTE>;

interface Sent {
  file: File;
  preview: boolean;
}

async function send(slug: string, { file, preview }: Sent): Promise<TableReport> {
  const response = await fetch(apiUrl(ROUTE, { slug, preview: String(preview) }), {
    method: "POST",
    headers: { "content-type": "application/octet-stream" },
    body: file,
  });
  if (!response.ok) throw await errorOf(response);
  return (await response.json()) as TableReport;
}

/** A long table takes several requests. The first one's report covers all of it. */
export function useGoalTable(slug: string): UseMutationResult<TableReport, Error, Sent> {
  const client = useQueryClient();
  return useMutation({
    networkMode: "always",
    async mutationFn(sent: Sent) {
      const report = await send(slug, sent);
      for (let left = sent.preview ? 0 : report.remaining; left > 0;)
        left = (await send(slug, sent)).remaining;
      return report;
    },
    onSettled: () => client.invalidateQueries(),
  });
}
