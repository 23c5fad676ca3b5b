import { expect, test } from "vitest";
import { checkRubric } from "@/lib/domain/rubric/check";
import { findField } from "@/lib/domain/rubric/fields";
import { presets } from "@/lib/domain/rubric/presets";
import { changeField, changeOption, keyFor } from "./edits";

const rubric = presets["computer-use"];

test("conditions and contradictions follow a new key or value", () => {
  const rekeyed = changeField(rubric, findField(rubric, "step", "completes"), { key: "finishes" });
  expect(checkRubric(rekeyed)).toEqual([]);
  expect(JSON.stringify(rekeyed)).not.toContain('"completes"');

  const status = findField(rubric, "subgoal", "status");
  const revalued = changeOption(rubric, status, status.options[0], { value: "met" });
  expect(findField(revalued, "subgoal", "cause").appliesWhen).toEqual([{ field: "status", notIn: ["met"] }]);
});

test("a key that is another field's takes none of its conditions", () => {
  const clashing = changeField(rubric, findField(rubric, "step", "completes"), { key: "progresses" });
  expect(clashing.contradictions).toEqual(rubric.contradictions);
});

test.each([
  ["Tool choice", "toolChoice"],
  ["Qualité (2)", "qualite2"],
  ["工具", "field"],
  ["Label", "label2"],
  ["Constructor", "constructor2"],
  ["Coherence", "coherence2"],
])("the name %s gives the key %s", (label, key) => {
  expect(keyFor(label, "step", [findField(rubric, "step", "coherence")])).toBe(key);
});
