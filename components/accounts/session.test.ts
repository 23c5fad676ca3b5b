import { expect, test } from "vitest";
import { ownPath } from "./session";

test.each([
  ["/work/demo/annotator?pass=1&step=2", "/work/demo/annotator?pass=1&step=2"],
  [null, "/"],
  ["https://example.com/", "/"],
  ["//example.com/a", "/"],
  ["/\\example.com/a", "/"],
  ["/\t/example.com/a", "/"],
  ["/.//example.com", "/"],
  ["//", "/"],
  ["javascript:alert(1)", "/"],
  ["/api/v1/me", "/"],
  ["/signin?next=/signin", "/"],
])("after signing in, %j leads to %s", (next, path) => {
  expect(ownPath(next, "http://localhost:3000")).toBe(path);
});
