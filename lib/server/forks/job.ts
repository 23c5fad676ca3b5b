import { db } from "../db/client";
import { inTurns } from "../jobs/turns";
import { forkTurn } from "./take-turn";

export const forkJob = inTurns({ name: "fork", table: () => db().forkJob, work: forkTurn });
