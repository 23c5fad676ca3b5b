import type { ReactNode } from "react";

interface GlossaryProps {
  title?: string;
  terms: { label: string; meaning: string }[];
}

/** At a card's foot: what a tooltip would hide from a keyboard or a touch screen. */
export function Glossary({ title = "What the columns mean", terms }: GlossaryProps): ReactNode {
  return (
    <details className="border-t px-4 py-2.5 text-xs/5">
      <summary className="w-fit text-muted hover:text-ink">{title}</summary>
      <dl className="mt-1.5 columns-lg gap-8">
        {terms.map(({ label, meaning }) => (
          <div key={label} className="flex break-inside-avoid gap-3 py-0.5">
            <dt className="w-32 shrink-0 font-medium">{label}</dt>
            <dd className="text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
    </details>
  );
}
