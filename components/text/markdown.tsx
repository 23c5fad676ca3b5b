import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import remarkMath from "remark-math";
import { Code } from "./code";
import { Diff } from "./diff";
import { Formula } from "./formula";
import { unifyMaths } from "./maths-delimiters";

/** Turns off the syntax that would swallow what an agent wrote: <answer> tags and "[1]: source" lines. */
function keepLiterals(this: { data(): object }, { linked }: { linked: boolean }): void {
  const data: { micromarkExtensions?: unknown[] } = this.data();
  const off = ["htmlFlow", "htmlText", "gfmFootnoteDefinition", "codeIndented"];
  if (!linked) off.push("autolink", "definition");
  (data.micromarkExtensions ??= []).push({ disable: { null: off } });
}

function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <p className="font-semibold">{children}</p>;
}

const components: Components = {
  ...Object.fromEntries(["h1", "h2", "h3", "h4", "h5", "h6"].map((tag) => [tag, Heading])),
  a: ({ href = "", children }) => (
    <>
      <span className="underline decoration-line-strong underline-offset-2">{children}</span>
      {!(typeof children === "string" && href.endsWith(encodeURI(children.toWellFormed()))) && (
        <span className="text-muted"> ({href})</span>
      )}
    </>
  ),
  img: ({ alt, src }) => <span className="text-muted">{`[Image not loaded: ${alt} (${src})]`}</span>,
  input: ({ checked }) => <span>{checked ? "☑" : "☐"}</span>,
  br: () => null,
  pre: ({ children }) => <div className="rounded-md bg-sunken px-2.5 py-1.5">{children}</div>,
  code: ({ className = "", children }) => {
    const text = String(children ?? "");
    const language = /language-(\S+)/.exec(className)?.[1];
    if (language === "math") return <Formula tex={text} />;
    if (!text.endsWith("\n")) return <code>{text}</code>;
    return language === "diff" ? <Diff text={text.trimEnd()} /> : <Code text={text} language={language} />;
  },
};

// Parsing is recursive and slows sharply on long runs of markers, which no real prose has.
const DEGENERATE = /(?:[>[*_~+-] {0,3}){200}/;

/** `authored` is for text that a lead wrote, and brings its own links and headings. */
export function Markdown({ text, authored }: { text: string; authored?: Components }): ReactNode {
  if (DEGENERATE.test(text)) return <p className="whitespace-pre-wrap">{text}</p>;
  return (
    <div className="text-markdown">
      <ReactMarkdown
        components={authored ? { ...components, ...authored } : components}
        // Addresses are only printed, unless `authored` has checked them.
        urlTransform={(url) => url}
        remarkPlugins={[
          [remarkGfm, { singleTilde: false }],
          [remarkMath, { singleDollarTextMath: false }],
          [keepLiterals, { linked: Boolean(authored) }],
        ]}
      >
        {unifyMaths(text)}
      </ReactMarkdown>
    </div>
  );
}
