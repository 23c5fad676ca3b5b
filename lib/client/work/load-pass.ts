import { api } from "@/lib/client/api";
import type { Comparison, PassView } from "@/lib/contracts/passes";
import { HELD_STATUSES } from "@/lib/domain/workflow/states";
import type { Account } from "./account";
import { isRefusal, isUnreachable, patience } from "./failures";

export interface Loaded {
  pass: PassView;
  /** Why it is read-only. */
  lock?: string;
  comparison?: Comparison;
  /** It came from this device, so the server must be asked when it is back. */
  cached?: boolean;
}

/** Starts a reservation, renews a lease, or takes back one that ran out. */
export async function renewLease(id: string): Promise<void> {
  await api("PATCH /passes/{id}", { id, edits: [] }, patience());
}

export async function fetchPass(id: string): Promise<Loaded> {
  const pass = await api("GET /passes/{id}", { id });
  const compares = pass.role !== "annotator" || pass.exercise === "practice";
  if (pass.status === "comparing" || (pass.status === "submitted" && compares))
    return { pass, comparison: await api("GET /passes/{id}/comparison", { id }) };
  if (HELD_STATUSES.includes(pass.status)) return { pass };
  // Only the server knows whether it can be taken back and, if not, why.
  try {
    await renewLease(id);
  } catch (error) {
    if (isRefusal(error)) return { pass, lock: error.message };
    throw error;
  }
  return { pass: await api("GET /passes/{id}", { id }) };
}

/** The first of these passes that is on the device, if the failure was the connection's. */
export async function cachedPass({ device }: Account, error: unknown, ids: string[]): Promise<Loaded | null> {
  if (!isUnreachable(error)) return null;
  for (const id of ids) {
    const pass = await device.readPass(id).catch(() => undefined);
    if (pass) return { pass, cached: true };
  }
  return null;
}
