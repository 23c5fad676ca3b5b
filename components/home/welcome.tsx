import { FileUp, ListChecks, PackageCheck, Plus } from "lucide-react";
import type { ReactNode } from "react";
import { ExploreDemo } from "@/components/demo/explore-demo";
import { ButtonLink } from "@/components/ui/button";

const STAGES = [
  {
    Icon: FileUp,
    title: "Import runs",
    text: "Drop in your agent's logs and screenshots as they are. The format is detected.",
  },
  {
    Icon: ListChecks,
    title: "Label each step",
    text: "Work alone, or have a reviewer redo every task blind and settle the differences.",
  },
  {
    Icon: PackageCheck,
    title: "Export gold",
    text: "Take out a gold set, with agreement and audit figures that say how far to trust it.",
  },
];

export function Welcome(): ReactNode {
  return (
    <div className="mx-auto max-w-3xl pt-[10vh] text-center">
      <h1 className="text-3xl font-semibold tracking-tight">Welcome to Goldstep</h1>
      <p className="mx-auto mt-3 max-w-lg text-base text-pretty text-muted">
        Label what your agent did, step by step. A project holds your runs, the questions to ask of them and
        the people who answer.
      </p>
      <div className="mt-6 flex justify-center gap-2">
        <ButtonLink variant="primary" href="/projects/new">
          <Plus />
          Create your first project
        </ButtonLink>
        <ExploreDemo />
      </div>
      <ol className="mt-12 grid gap-4 text-left sm:grid-cols-3">
        {STAGES.map(({ Icon, title, text }) => (
          <li key={title} className="rounded-lg border bg-surface p-4">
            <span className="grid size-8 place-items-center rounded-md bg-accent-soft text-accent">
              <Icon aria-hidden className="size-4" />
            </span>
            <h2 className="mt-3 font-semibold">{title}</h2>
            <p className="mt-1 text-[13px]/5 text-muted">{text}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}
