import katex from "katex";
import "katex/dist/katex.min.css";
import { useLayoutEffect, useRef, type ReactNode } from "react";
import { DISPLAY_MARK } from "./maths-delimiters";

export function Maths({ tex }: { tex: string }): ReactNode {
  const host = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!host.current) return;
    const displayMode = tex.startsWith(DISPLAY_MARK);
    try {
      katex.render(tex, host.current, { displayMode, trust: false, strict: false, maxSize: 10 });
    } catch {
      // What the agent wrote is the evidence, even when it is not valid TeX.
      host.current.textContent = tex.replace(DISPLAY_MARK, "");
    }
  }, [tex]);
  return <span ref={host} />;
}
