import { db } from "../db/client";
import { inTurns } from "../jobs/turns";
import { judgeTurn } from "./take-turn";

export const judgeJob = inTurns({ name: "judge", table: () => db().judgeRun, work: judgeTurn });
