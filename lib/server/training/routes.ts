import type { trainingContracts } from "@/lib/contracts/training";
import type { Handlers } from "../http/handler";
import { getPilot } from "../pilots/get-pilot";
import { closePilot, endPilot } from "../pilots/close-pilot";
import { startPilot } from "../pilots/start-pilot";
import { changeStanding } from "./change-standing";
import { getTraining } from "./get-training";
import { listExercises } from "./list-exercises";
import { sendBack } from "./send-back";
import { listTrusted, markTrusted } from "./trusted-tasks";
import { updateRules } from "./update-rules";

export const trainingRoutes: Handlers<typeof trainingContracts> = {
  "GET /projects/{slug}/training": getTraining,
  "PATCH /projects/{slug}/training": updateRules,
  "GET /projects/{slug}/trusted-tasks": listTrusted,
  "PUT /projects/{slug}/trusted-tasks": markTrusted,
  "GET /projects/{slug}/members/{userId}/exercises": listExercises,
  "PUT /projects/{slug}/members/{userId}/standing": changeStanding,
  "POST /projects/{slug}/members/{userId}/send-back": sendBack,
  "GET /projects/{slug}/pilot": getPilot,
  "POST /projects/{slug}/pilot": startPilot,
  "POST /projects/{slug}/pilot/close": closePilot,
  "POST /projects/{slug}/pilot/end": endPilot,
};
