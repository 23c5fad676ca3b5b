import type { Role } from "@/lib/domain/project/roles";

/** Who is calling. Read afresh for each request, so a removed member loses access at once. */
export interface Actor {
  id: string;
  name: string;
  email: string;
  admin: boolean;
  /** The data folder's admin token, not a person. */
  system: boolean;
  /** By project id. */
  roles: Record<string, Role[]>;
}
