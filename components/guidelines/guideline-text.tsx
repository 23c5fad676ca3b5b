import type { ReactNode } from "react";
import type { Components } from "react-markdown";
import { Markdown } from "@/components/text/markdown";
import "@/components/text/text.css";
import { safeLink } from "./safe-link";

// A new tab, so that following one from the workspace does not leave the task.
function link(href: string, children: ReactNode): ReactNode {
  const address = safeLink(href);
  if (!address)
    return (
      <>
        {children} <span className="text-muted">({href})</span>
      </>
    );
  return (
    <a href={address} target="_blank" rel="noopener noreferrer" className="text-accent underline">
      {children}
    </a>
  );
}

function Heading({ children }: { children?: ReactNode }): ReactNode {
  return <h3 className="pt-2 text-[1.07em] font-semibold first:pt-0">{children}</h3>;
}

const authored: Components = {
  h1: Heading,
  h2: Heading,
  a: ({ href = "", children }) => link(href, children),
  // Loading it would tell its host who is reading.
  img: ({ src, alt }) => link(String(src ?? ""), `Image: ${alt || "open"}`),
};

export function GuidelineText({ text }: { text: string }): ReactNode {
  return (
    <div className="leading-relaxed wrap-break-word">
      <Markdown text={text} authored={authored} />
    </div>
  );
}
