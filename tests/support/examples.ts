// Parts for the importers' examples. An example is `{ records, expected, file?, beside? }`: the records of
// one file, the run that they give, that file's path, and the other files of the import by their paths.
import { expect } from "vitest";
import { png } from "./files";

export const image = await png(200, 100);
export const stored = expect.stringMatching(/^sha256:/);
export const call = (name, args) => ({
  role: "assistant",
  content: null,
  tool_calls: [{ id: "c", function: { name, arguments: args } }],
});
export const result = (content) => ({ role: "tool", tool_call_id: "c", content });
export const box = { x: 0.4, y: 0.4, width: 0.2, height: 0.2 };
