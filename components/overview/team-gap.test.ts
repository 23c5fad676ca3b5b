import { expect, test } from "vitest";
import type { Role, Workflow } from "@/lib/domain/project/roles";
import { teamGap } from "./team-gap";

test.each<[Workflow, Role[][], string | null]>([
  ["single", [["lead", "annotator"]], null],
  ["single", [["lead"]], "Nobody is an annotator."],
  ["review", [["annotator", "reviewer"]], "Each task needs a reviewer who did not annotate it."],
  ["review", [["annotator", "reviewer"], ["annotator"]], null],
  ["overlap", [["annotator"], ["auditor"]], "Each task needs 2 annotators, and this project has 1."],
  ["overlap", [["annotator"], ["annotator"]], null],
])("%s with %j", (workflow, team, gap) => {
  const members = team.map((roles) => ({ roles }));
  expect(teamGap(workflow, 2, members)).toBe(gap);
});
