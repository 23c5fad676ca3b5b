import type { EnvironmentCheck } from "@/lib/domain/environment/protocol";
import type { Db } from "../db/client";
import type { Environment } from "../db/generated/client";

/** Null where the project has none. */
export const environmentOf = (tx: Db, projectId: string): Promise<Environment | null> =>
  tx.environment.findFirst({ where: { projects: { some: { id: projectId } } } });

/** What it said when it was last tried. */
export const checksOf = ({ checks }: Pick<Environment, "checks">): EnvironmentCheck[] =>
  JSON.parse(checks) as EnvironmentCheck[];
