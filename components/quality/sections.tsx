import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import type { Workflow } from "@/lib/domain/project/roles";

const NAMES = { agreement: "Agreement", people: "People", gold: "Gold", gate: "Gate", flow: "Flow" };
type Id = keyof typeof NAMES;

const ABSENT: Record<Workflow, string[]> = { review: [], overlap: ["gate"], single: ["gold", "gate"] };

/** One that is out of view is not laid out, which for a large team is most of the page. */
export function Section({ id, children }: { id: Id; children: ReactNode }): ReactNode {
  return (
    <div
      id={id}
      tabIndex={-1}
      className="scroll-mt-16 space-y-4 outline-none [contain-intrinsic-size:auto_40rem] [content-visibility:auto]"
    >
      {children}
    </div>
  );
}

export function Sections({ workflow }: { workflow: Workflow }): ReactNode {
  function jumpTo(id: string): void {
    const section = document.getElementById(id);
    section?.focus({ preventScroll: true });
    section?.scrollIntoView();
  }
  return (
    <nav aria-label="On this page" className="flex">
      {Object.entries(NAMES)
        .filter(([id]) => !ABSENT[workflow].includes(id))
        .map(([id, name]) => (
          <Button key={id} size="sm" variant="ghost" onClick={() => jumpTo(id)}>
            {name}
          </Button>
        ))}
    </nav>
  );
}
