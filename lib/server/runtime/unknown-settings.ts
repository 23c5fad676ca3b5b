import { distance } from "fastest-levenshtein";
import type { Environment } from "./settings";

const PREFIX = "GOLDSTEP_";
/** Read by the command line or the tests, and never by the server. */
const READ_ELSEWHERE = ["DATA", "HOST", "URL", "TOKEN", "ENVIRONMENT_KEY", "CHROMIUM", "SAMPLES"].map(
  (name) => PREFIX + name,
);

export interface UnknownSetting {
  setting: string;
  /** The known name that it is most like, if it is much like any. */
  nearest?: string;
}

/** The settings that look like ours, and that nothing reads. */
export function unknownSettings(environment: Environment, read: Set<string>): UnknownSetting[] {
  const known = [...read, ...READ_ELSEWHERE];
  const bare = (name: string): string => name.toUpperCase().replace(PREFIX, "");
  return Object.keys(environment)
    .filter((name) => name.toUpperCase().startsWith(PREFIX) && environment[name] && !known.includes(name))
    .map((setting) => {
      const apart = (name: string): number =>
        distance(bare(setting), bare(name)) / Math.max(bare(setting).length, bare(name).length);
      const [nearest] = known.filter((name) => apart(name) <= 0.5).sort((a, b) => apart(a) - apart(b));
      return { setting, nearest };
    });
}
