import { existsSync } from "node:fs";
import path from "node:path";

/** The browser for tests and benchmarks. Without one here, Playwright uses its own. @returns {string | undefined} */
export function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  // The headless shell comes first: it is what Playwright itself runs, and it opens pages faster.
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
  const candidates = names.flatMap((name) => folders.map((folder) => path.join(folder, name)));
  return process.env.GOLDSTEP_CHROMIUM ?? candidates.find(existsSync);
}
