import { ApiError } from "@/lib/client/api";
import type { ProblemBody } from "@/lib/contracts/problem";

/** Long enough for a slow line, short enough that a dead connection does not hold up the outbox. */
export const patience = (): { signal: AbortSignal } => ({ signal: AbortSignal.timeout(30_000) });

export const statusOf = (error: unknown): number | null =>
  error instanceof ApiError ? error.problem.status : null;

/** No answer came, or only a proxy's or a starting server's. */
export const isUnreachable = (error: unknown): boolean => [null, 502, 503, 504].includes(statusOf(error));

/** The server has judged the request, and would say the same again. */
export function isRefusal(error: unknown): error is ApiError {
  const status = statusOf(error);
  return status !== null && status < 500 && ![401, 408, 429].includes(status);
}

export function failure(
  status: number,
  code: string,
  detail: string,
  cells?: ProblemBody["cells"],
): ApiError {
  return new ApiError({ type: "about:blank", title: detail, status, code, detail, cells });
}

export const signedOut = (): ApiError =>
  failure(401, "unauthorized", "You are signed out. Sign in again to carry on.");

/** Any failure, in words for the person. */
export function explain(error: unknown): ApiError {
  if (statusOf(error) === 401) return signedOut();
  if (error instanceof ApiError && !isUnreachable(error)) return error;
  return failure(503, "offline", "The server cannot be reached. Your work is kept on this device.");
}
