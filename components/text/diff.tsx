import type { ReactNode } from "react";

function tone(line: string): string | undefined {
  if (/^(diff --git |\+\+\+ |--- |\*\*\* )/.test(line)) return "font-semibold";
  if (line.startsWith("@@")) return "bg-neutral-soft text-neutral";
  if (line.startsWith("+")) return "bg-good-soft text-good";
  if (line.startsWith("-")) return "bg-bad-soft text-bad";
  return undefined;
}

export function Diff({ text }: { text: string }): ReactNode {
  return (
    <pre className="text-mono">
      {text.split(/\r?\n/).map((line, position) => (
        <div key={position} className={tone(line)}>
          {line + "\n"}
        </div>
      ))}
    </pre>
  );
}
