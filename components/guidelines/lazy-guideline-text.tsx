import type { ReactNode } from "react";
import { lazyModule, useModule } from "@/components/text/lazy-module";

const full = lazyModule(() => import("./guideline-text"));

/** For the workspace, whose first load leaves Markdown out. */
export function LazyGuidelineText({ text }: { text: string }): ReactNode {
  const loaded = useModule(full);
  return loaded ? (
    <loaded.GuidelineText text={text} />
  ) : (
    <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
  );
}
