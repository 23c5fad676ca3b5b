import type { ReactNode } from "react";
import { lazyModule, useModule } from "./lazy-module";

const parser = lazyModule(() => import("./terminal-spans"));

export function Terminal({ text }: { text: string }): ReactNode {
  const spans = useModule(parser)?.terminalSpans(text);
  return (
    <pre className="text-mono">
      {spans?.map((span, position) => (
        <span key={position} className={span.className}>
          {span.text}
        </span>
      )) ?? text.replace(/\u001b\[[\d;?]*[a-z]/gi, "")}
    </pre>
  );
}
