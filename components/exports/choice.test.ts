import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { commandFor } from "./choice";

test.each(["plain", "two words", "it's", '"$HOME" `true` $(true)', "steps.*.label=-1; \\ 語"])(
  "a shell reads the filter %j in the command as text",
  (search) => {
    const command = commandFor({ id: "csv", extension: "csv" }, {}, { search });
    const words = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" }).split("\n");
    expect(words).toEqual([
      "export",
      "--format",
      "csv",
      "--filter",
      `search=${search}`,
      "--out",
      "csv.csv",
      "",
    ]);
  },
);
