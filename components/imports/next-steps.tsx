import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { ButtonLink } from "@/components/ui/button";
import type { ImportView } from "@/lib/contracts/imports";

export function NextSteps({ job: { id, status, summary } }: { job: ImportView }): ReactNode {
  const { slug, roles } = useProject();
  const { added, duplicates, needsGoal, goalsFound, labelled, kept } = summary;
  const project = `/projects/${slug}`;
  const ready = status === "done" && added - needsGoal + goalsFound > 0;
  const labels = roles.includes("annotator");
  const itsTasks = { href: `${project}/tasks?import=${id}`, text: "See its tasks" };
  const steps = (
    status === "undone"
      ? [kept > 0 && itsTasks]
      : [
          ready && labels && { href: `/work/${slug}/annotator`, text: "Start labeling" },
          needsGoal > 0 && { href: `${project}/import/goals`, text: "Supply goals" },
          ready && !labels && { href: `${project}/members`, text: "Choose who labels" },
          added > 0 && itsTasks,
          added === 0 && duplicates > 0 && { href: `${project}/tasks`, text: "See the tasks" },
          labelled > 0 && { href: `${project}/import/labels`, text: "See the label set" },
        ]
  ).filter((step) => step !== false);
  return steps.map(({ href, text }, index) => (
    <ButtonLink key={href} href={href} variant={index === 0 ? "primary" : "secondary"}>
      {text}
      {index === 0 && <ArrowRight />}
    </ButtonLink>
  ));
}
