import type { ReactNode } from "react";
import { Clipped } from "./clipped";
import { Code } from "./code";
import { Diff } from "./diff";
import { guessLanguage, hasTerminalCodes, isDiff, MAX_FORMATTED_CHARS } from "./sniff";
import { Terminal } from "./terminal";

/** Text whose spacing matters. It is highlighted only where it may be `code`, never as a tool's output. */
export function Output({ text, code }: { text: string; code?: boolean }): ReactNode {
  function draw(shown: string): ReactNode {
    if (hasTerminalCodes(shown)) return <Terminal text={shown} />;
    if (shown.length <= MAX_FORMATTED_CHARS && isDiff(shown)) return <Diff text={shown} />;
    return <Code text={shown} language={code ? guessLanguage(shown) : undefined} />;
  }
  return <Clipped text={text}>{draw}</Clipped>;
}
