import { lazyModule } from "@/components/text/lazy-module";
import type { PassView } from "@/lib/contracts/passes";
import { betterField } from "@/lib/domain/rubric/fields";
import type { Field } from "@/lib/domain/rubric/schema";

export const betterModule = lazyModule(() => import("@/components/better/better-actions"));

/** Only an annotator's better action is used, so nobody else is asked for one. */
export const betterFor = ({ role, rubric }: PassView): Field | undefined =>
  role === "annotator" ? betterField(rubric) : undefined;
