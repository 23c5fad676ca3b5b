import { api } from "@/lib/client/api";
import { patience, statusOf } from "./failures";

const KEY = "goldstep.user";

/** Who was last signed in here, in any tab. It says whose tasks to open while offline. */
export const lastUser = (): string | null => localStorage.getItem(KEY);

export const forgetUser = (): void => localStorage.removeItem(KEY);

/** Null if nobody is signed in. */
export async function askWhoIsSignedIn(): Promise<string | null> {
  try {
    const { id } = await api("GET /me", {}, patience());
    localStorage.setItem(KEY, id);
    return id;
  } catch (error) {
    if (statusOf(error) === 401) return null;
    throw error;
  }
}
