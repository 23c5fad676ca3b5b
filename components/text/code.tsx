import { memo, type ReactNode } from "react";
import { lazyModule, useModule } from "./lazy-module";

const MAX_HIGHLIGHTED_CHARS = 10_000;

export const highlighter = lazyModule(() => import("./highlight"));

export const Code = memo(function Code({ text, language }: { text: string; language?: string }): ReactNode {
  const loaded = useModule(highlighter, language !== undefined && text.length <= MAX_HIGHLIGHTED_CHARS);
  return <pre className="text-mono">{loaded && language ? loaded.highlight(text, language) : text}</pre>;
});
