import type { Rubric } from "../schema";
import { computerUse } from "./computer-use";
import { ternary } from "./ternary";

export const presets = { ternary, "computer-use": computerUse } satisfies Record<string, Rubric>;
export type PresetName = keyof typeof presets;
export const presetNames = Object.keys(presets) as [PresetName, ...PresetName[]];
