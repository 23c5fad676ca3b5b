import { ChevronRight } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { ROLE_NAMES } from "@/components/tasks/wording";
import { Badge, type BadgeTone } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { TimeAgo } from "@/components/ui/time-ago";
import type { Queue } from "@/lib/contracts/passes";
import type { PassRole } from "@/lib/domain/project/roles";
import type { OpenExercise } from "@/lib/domain/training/kinds";
import { count } from "@/lib/domain/wording";

type Unfinished = Queue["unfinished"][number];

const COUNTED_UP_TO = 1000;
const SHOWN = 5;

const START: Record<PassRole, string> = {
  annotator: "Start labeling",
  reviewer: "Start reviewing",
  auditor: "Start auditing",
};

const UPSTREAM: Record<PassRole, string> = {
  annotator: "The remaining tasks are waiting for a lead to supply their goal.",
  reviewer: "Nothing to review until annotators submit more.",
  auditor: "Nothing to audit until more approved tasks are drawn.",
};

const EXERCISES: Record<OpenExercise, [start: string, noun: string, after: string]> = {
  practice: ["Start practice", "practice task", "with feedback, then an exam"],
  exam: ["Start the exam", "exam task", "before real work"],
  pilot: ["Start the pilot", "pilot run", "that everyone labels"],
};

function availability({ role, available, skipped, emptyBecause, exercise, uncounted }: Queue): string {
  if (exercise) return `${count(available, EXERCISES[exercise][1])} ${EXERCISES[exercise][2]}`;
  if (available > 0 && uncounted) return "Tasks are available";
  if (available > 0)
    return `${count(available, "task")}${available >= COUNTED_UP_TO ? " or more" : ""} available`;
  switch (emptyBecause) {
    case "upstream":
      return UPSTREAM[role];
    case "held-by-others":
      return "Other people hold all the remaining tasks.";
    case "not-eligible":
      return "You have worked on the waiting tasks or seen their labels, so they go to someone else.";
    case "skipped":
      return `Nothing is left but the ${count(skipped, "task")} that you skipped.`;
    case "paused":
      return "Your work is paused. A lead can let you carry on.";
    case "exam-failed":
      return "You did not pass the exam. A lead can give you another.";
    case "exam-unready":
      return "Your exam is waiting for a lead to mark more tasks for it.";
    case "pilot":
      return "Real work opens when a lead ends the pilot.";
    default:
      return "No new tasks.";
  }
}

const isDraft = ({ status }: Unfinished): boolean => status !== "rework" && status !== "comparing";

function kindOf(pass: Unfinished): [label: string, tone: BadgeTone] {
  if (pass.exercise) return [pass.exercise.replace(/^./, (first) => first.toUpperCase()), "accent"];
  if (isDraft(pass)) return ["Draft", "plain"];
  return [pass.status === "rework" ? "Rework" : "Comparison", "accent"];
}

export function QueueRow({ slug, queue }: { slug: string; queue: Queue }): ReactNode {
  const { role, emptyBecause, exercise } = queue;
  const href = `/work/${slug}/${role}`;
  // Someone else is waiting on a rework or a comparison, so those come first.
  const unfinished = queue.unfinished
    .filter(({ status }) => status !== "reserved")
    .sort((a, b) => Number(isDraft(a)) - Number(isDraft(b)));
  // A task that was only fetched ahead has never been seen, so to the person it is a new one.
  const available = queue.available + queue.unfinished.length - unfinished.length;
  const ready = unfinished.length > 0 || available > 0;
  return (
    <li className="px-4 py-2.5">
      <div className="flex min-h-8 items-center gap-4">
        <span className="w-20 shrink-0 font-medium">{ROLE_NAMES[role]}</span>
        <p className="min-w-0 flex-1 text-muted">
          {unfinished.length > 0 && <span className="text-ink">{unfinished.length} unfinished · </span>}
          {unfinished.length > 0 && available === 0 ? "no new tasks" : availability({ ...queue, available })}
        </p>
        {ready && (
          <ButtonLink variant="primary" className="w-32" href={href}>
            {unfinished.length > 0 ? "Continue" : exercise ? EXERCISES[exercise][0] : START[role]}
          </ButtonLink>
        )}
        {!ready && emptyBecause === "skipped" && (
          <ButtonLink className="w-32" href={href}>
            See skipped
          </ButtonLink>
        )}
      </div>
      {unfinished.length > 0 && (
        <ul className="mt-2 mb-1 ml-24 divide-y divide-line overflow-clip rounded-md border">
          {unfinished.slice(0, SHOWN).map((pass) => (
            <PassLink key={pass.id} href={`${href}?pass=${pass.id}`} pass={pass} />
          ))}
          {unfinished.length > SHOWN && (
            <li className="px-3 py-1.5 text-xs text-muted">and {unfinished.length - SHOWN} more</li>
          )}
        </ul>
      )}
    </li>
  );
}

function PassLink({ href, pass }: { href: string; pass: Unfinished }): ReactNode {
  const [label, tone] = kindOf(pass);
  return (
    <li>
      <Link
        href={href}
        prefetch={false}
        className="flex h-9 items-center gap-3 px-3 -outline-offset-2 hover:bg-sunken/50"
      >
        <Badge tone={tone}>{label}</Badge>
        <span className="min-w-0 flex-1 truncate">{pass.goal}</span>
        <span className="shrink-0 text-xs text-muted">
          {count(pass.stepCount, "step")}
          {pass.dueAt && (
            <>
              {" "}
              · {isDraft(pass) ? "back in the queue" : "due"} <TimeAgo date={pass.dueAt} />
            </>
          )}
        </span>
        <ChevronRight aria-hidden className="size-4 shrink-0 text-muted" />
      </Link>
    </li>
  );
}
