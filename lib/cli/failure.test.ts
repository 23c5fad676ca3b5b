import path from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "@/tests/support/files";
import { agreementCommand } from "./agreement";
import { convertCommand } from "./convert";
import { describeFailure } from "./failure";

const failureOf = (command, ...words) => command.parseAsync(words, { from: "user" }).catch(describeFailure);

test("a wrong path is told in words", async () => {
  const folder = folderWith({});
  const missing = path.join(folder, "labels.csv");
  expect(await failureOf(agreementCommand, missing)).toBe(
    `Cannot use ${missing}: no such file or directory.`,
  );
  expect(await failureOf(agreementCommand, folder)).toMatch(/is a folder\. Name a file\.$/);
  expect(await failureOf(convertCommand, "a.json", "b.json")).toContain("give their folder");
});
