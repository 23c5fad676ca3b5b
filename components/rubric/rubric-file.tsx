import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useRef } from "react";
import { Notice } from "@/components/ui/notice";
import { messageOf } from "@/components/accounts/form";
import { ApiError, type ApiOutput, apiUrl, errorOf } from "@/lib/client/api";
import type { Rubric } from "@/lib/domain/rubric/schema";

const ROUTE = "POST /rubric-files";

export function downloadRubric(rubric: Rubric, fileStem: string): void {
  const $schema = location.origin + apiUrl("GET /rubric.schema.json", {});
  const file = new Blob([`${JSON.stringify({ $schema, ...rubric }, null, 2)}\n`], {
    type: "application/json",
  });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `${fileStem}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function FileProblems({ title, problems }: { title: string; problems: string[] }): ReactNode {
  return (
    <Notice tone="error" title={title}>
      <ul tabIndex={0} className="max-h-40 overflow-y-auto">
        {problems.map((problem, index) => (
          <li key={index}>{problem}</li>
        ))}
      </ul>
    </Notice>
  );
}

interface RubricUpload {
  pick(): void;
  reset(): void;
  pending: boolean;
  /** The hidden file input, and why the last file could not be read. */
  element: ReactNode;
}

export function useRubricUpload(
  onRead: (read: ApiOutput<typeof ROUTE>, fileName: string) => void,
): RubricUpload {
  const input = useRef<HTMLInputElement>(null);
  const { mutate, reset, isPending, error, variables } = useMutation({
    networkMode: "always",
    async mutationFn(file: File): Promise<ApiOutput<typeof ROUTE>> {
      const headers = { "content-type": "application/octet-stream" };
      const response = await fetch(apiUrl(ROUTE, {}), { method: "POST", headers, body: file });
      if (!response.ok) throw await errorOf(response);
      return response.json();
    },
    onSuccess: (read, file) => onRead(read, file.name),
  });
  const listed = error instanceof ApiError ? error.problem.fields?.map(({ message }) => message) : undefined;
  const element = (
    <>
      <input
        ref={input}
        hidden
        type="file"
        aria-label="Rubric file"
        accept=".json,application/json"
        onChange={({ target }) => {
          if (target.files?.[0]) mutate(target.files[0]);
          // So that the same file can be chosen again once it is mended.
          target.value = "";
        }}
      />
      {error && (
        <FileProblems title={`${variables.name} could not be read`} problems={listed ?? [messageOf(error)]} />
      )}
    </>
  );
  return { pick: () => input.current?.click(), reset, pending: isPending, element };
}
