import { existsSync } from "node:fs";
import path from "node:path";

/** The browser for tests and benchmarks. Without one here, Playwright uses its own. @returns {string | undefined} */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => path.join(folder, name)),
  );
  return process.env.GOLDSTEP_CHROMIUM ?? candidates.find(existsSync);
}
