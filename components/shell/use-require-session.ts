import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import { leaveFor, signInPath } from "@/components/accounts/session";
import { ApiError } from "@/lib/client/api";

export function hasStatus(error: unknown, status: number): boolean {
  return error instanceof ApiError && error.problem.status === status;
}

/** Any read or write that finds the session gone leads to the sign-in page, and back here afterwards. */
export function useRequireSession(): void {
  const client = useQueryClient();
  useEffect(() => {
    function check(error: unknown): void {
      if (hasStatus(error, 401)) void leaveFor(signInPath(location.pathname + location.search));
    }
    const stops = [client.getQueryCache(), client.getMutationCache()].map((cache) =>
      cache.subscribe((event) => {
        if (event.type === "updated" && event.action.type === "error") check(event.action.error);
      }),
    );
    return () => stops.forEach((stop) => stop());
  }, [client]);
}
