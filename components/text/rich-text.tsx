"use client";

import { memo, type ReactNode } from "react";
import { Clipped } from "./clipped";
import { highlighter } from "./code";
import { JsonTree } from "./json-tree";
import { lazyModule, useModule } from "./lazy-module";
import { Output } from "./output";
import { guessLanguage, hasMarkdown, hasTerminalCodes, isDiff, parseJson } from "./sniff";
import "./text.css";

const markdown = lazyModule(() => import("./markdown"));

/** Prose is what is being judged, so much more of it shows before it is clipped. */
const PROSE_ROOM = 4;
const BRIEF_ROOM = 0.375;

function Prose({ text }: { text: string }): ReactNode {
  const loaded = useModule(markdown, hasMarkdown(text));
  return loaded ? <loaded.Markdown text={text} /> : <p className="whitespace-pre-wrap">{text}</p>;
}

interface Props {
  text: string;
  /** Who wrote it: prose by a person or a model, code that was run, or a tool's output. */
  kind?: "prose" | "code" | "output";
  /** Clips prose early, where it is background to something else. */
  brief?: boolean;
}

/** Shows untrusted text in its most readable form. Nothing in it runs or loads. */
export const RichText = memo(function RichText({ text, kind = "prose", brief }: Props): ReactNode {
  const json = parseJson(text);
  if (json) return <JsonTree value={json} />;
  if (kind !== "prose" || hasTerminalCodes(text) || (isDiff(text) && !text.includes("```"))) {
    return <Output text={text} code={kind === "code"} />;
  }
  return (
    <div className="leading-relaxed wrap-anywhere">
      <Clipped text={text} room={brief ? BRIEF_ROOM : PROSE_ROOM}>
        {(shown) => <Prose text={shown} />}
      </Clipped>
    </div>
  );
});

/** Fetches the code that this text will need, ahead of showing it. */
export function preloadText({ text, kind = "prose" }: Props): void {
  if (kind === "prose" && hasMarkdown(text)) markdown.load();
  if (kind === "code" && guessLanguage(text)) highlighter.load();
}
