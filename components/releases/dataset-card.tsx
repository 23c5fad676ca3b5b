import type { ReactNode } from "react";
import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { Card } from "@/components/ui/card";
import { Table, TBody, Td, Th, THead } from "@/components/ui/table";

// The page has the title already, so the card's sections sit one level down.
const components: Components = {
  h1: () => null,
  h2: ({ children }) => <h3 className="mt-6 border-t pt-5 text-base font-semibold">{children}</h3>,
  h3: ({ children }) => <h4 className="mt-5 font-semibold">{children}</h4>,
  p: ({ children }) => <p className="mt-2.5 wrap-anywhere first:mt-0">{children}</p>,
  ul: ({ children }) => <ul className="mt-2.5 space-y-0.5 text-[13px] text-muted">{children}</ul>,
  // A card has no links of its own, and an address in somebody's text stays text.
  a: ({ children }) => children,
  code: ({ children }) => <code className="font-mono text-xs">{children}</code>,
  pre: ({ children }) => (
    <pre className="mt-3 rounded-md bg-sunken px-3 py-2 wrap-anywhere whitespace-pre-wrap">{children}</pre>
  ),
  table: ({ children }) => (
    <div className="mt-3 overflow-clip rounded-md border text-[13px]">
      <Table>{children}</Table>
    </div>
  ),
  thead: ({ children }) => <THead>{children}</THead>,
  tbody: ({ children }) => <TBody>{children}</TBody>,
  th: ({ children, style }) => <Th numeric={style?.textAlign === "right"}>{children}</Th>,
  td: ({ children, style }) => <Td numeric={style?.textAlign === "right"}>{children}</Td>,
};

export function DatasetCard({ markdown }: { markdown: string }): ReactNode {
  return (
    <Card title="Dataset card" description="The release's README.md.">
      <ReactMarkdown components={components} remarkPlugins={[remarkGfm]}>
        {markdown}
      </ReactMarkdown>
    </Card>
  );
}
