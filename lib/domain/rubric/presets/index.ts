import type { Rubric } from "../schema";
import { attribution } from "./attribution";
import { computerUse } from "./computer-use";
import { firstError } from "./first-error";
import { promiseProgress } from "./promise-progress";
import { roles } from "./roles";
import { ternary } from "./ternary";

export const presets = {
  ternary,
  "computer-use": computerUse,
  "first-error": firstError,
  attribution,
  roles,
  "promise-progress": promiseProgress,
} satisfies Record<string, Rubric>;
export type PresetName = keyof typeof presets;
export const presetNames = Object.keys(presets) as [PresetName, ...PresetName[]];
