import type { Db } from "../db/client";
import { conflict } from "../http/problem";
import { checkName, lockSignal } from "../predictions/claim-name";

/** The source of a replay signal whose rollouts were made elsewhere. */
export const UPLOADED = "upload";

/**
 * Makes the replay signal if it is new, and locks it. Answers with its id. Rollouts from two sources may
 * come from two policies, so they never share a signal.
 */
export async function ensureReplaySignal(
  tx: Db,
  projectId: string,
  name: string,
  source: string,
): Promise<string> {
  await checkName(tx, projectId, name, "replay");
  const signal = await lockSignal(tx, { projectId, name, source, kind: "replay" });
  if ((signal.source === UPLOADED) !== (source === UPLOADED))
    throw conflict(
      `“${name}” holds ${signal.source === UPLOADED ? "uploaded rollouts" : "live forks"}. Choose another name.`,
    );
  return signal.id;
}
