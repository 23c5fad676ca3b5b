#!/usr/bin/env node
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";

const root = new URL("..", import.meta.url);
process.env.GOLDSTEP_ROOT = fileURLToPath(root);

// A checkout builds itself. An installed package has no sources and comes built.
if (existsSync(new URL("lib/cli/main.ts", root))) {
  const { setUp } = await import("../scripts/setup.mjs");
  const needsNoBuild = process.argv.some((word) => ["--dev", "--help", "-h"].includes(word));
  await setUp({ web: process.argv[2] === "serve" && !needsNoBuild });
}
await import(new URL("dist/main.js", root).href);
