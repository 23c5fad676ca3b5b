import { expect, test } from "vitest";
import { summarise } from "./step-summary";

test("a step is named for its main action and its decision, not for what prepares them", () => {
  const points = [{ x: 0.5, y: 0.5 }];
  const actions = [
    { type: "move", points },
    { type: "click", points },
  ];
  const reasoning = "The browser shows a list.\n\nOpen the second result.\n";
  expect(summarise({ index: 0, actions, reasoning })).toEqual({
    title: "Click and 1 more",
    detail: "Open the second result.",
  });
});

test("a call is described by its subject, not by its mode", () => {
  const actions = [{ type: "edit", args: { command: "create", path: "app/main.py" } }];
  expect(summarise({ index: 0, actions }).detail).toBe("app/main.py");
});
