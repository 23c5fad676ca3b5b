import { getSystemErrorMap } from "node:util";

/** What to tell someone at a terminal. Node's own text for a file names a code and a system call. */
export function describeFailure(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { code, errno, path }: NodeJS.ErrnoException = error;
  if (code === "EISDIR") return `${path ?? "That"} is a folder. Name a file.`;
  const cause = errno && getSystemErrorMap().get(errno)?.[1];
  return cause && path ? `Cannot use ${path}: ${cause}.` : error.message;
}
