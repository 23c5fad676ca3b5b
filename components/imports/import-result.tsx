"use client";

import { ArrowRight } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { useProject } from "@/components/shell/use-project";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { counted, describeImport, isFinished } from "@/lib/client/import-result";
import type { ImportSummary, ImportView } from "@/lib/contracts/imports";
import { ImportNotices } from "./import-notices";
import { ImportStatus } from "./import-status";

function NextSteps({
  summary: { added, duplicates, needsGoal, goalsFound },
}: {
  summary: ImportSummary;
}): ReactNode {
  const { slug, roles } = useProject();
  const ready = added - needsGoal + goalsFound > 0;
  const labels = roles.includes("annotator");
  const steps = [
    ready && labels && { href: `/work/${slug}/annotator`, text: "Start labeling" },
    needsGoal > 0 && { href: `/projects/${slug}/inbox`, text: "Supply goals in the inbox" },
    ready && !labels && { href: `/projects/${slug}/members`, text: "Choose who labels" },
    added + duplicates > 0 && { href: `/projects/${slug}/tasks`, text: "See the tasks" },
  ].filter((step) => step !== false);
  return (
    <div className="flex flex-wrap gap-2 empty:hidden">
      {steps.map(({ href, text }, index) => (
        <ButtonLink key={href} href={href} variant={index === 0 ? "primary" : "secondary"}>
          {text}
          {index === 0 && <ArrowRight />}
        </ButtonLink>
      ))}
    </div>
  );
}

interface ImportResultProps {
  job: ImportView;
  formats: { id: string; title: string }[];
  /** Whether the person just asked for this one, and so should be taken to it. */
  wanted: boolean;
}

export function ImportResult({ job, formats, wanted }: ImportResultProps): ReactNode {
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (wanted) card.current?.focus();
  }, [wanted]);

  const { summary } = job;
  const finished = isFinished(job);
  const [headline, ...rest] = describeImport(summary);
  const readAs = formats.filter(({ id }) => summary.formats[id]).map(({ title }) => title);
  return (
    <Card
      ref={card}
      tabIndex={-1}
      flush
      className="outline-none"
      aria-label={`Import of ${job.name}`}
      title={job.name}
      description={readAs.length > 0 && `Read as ${readAs.join(", ")}`}
      actions={<ImportStatus job={job} />}
    >
      <div className="space-y-3 p-4">
        <p role="status">
          <span className="font-medium">{finished ? headline : "Importing."}</span>{" "}
          <span className="text-muted">
            {finished ? rest.join(" ") : "You can leave this page; it carries on."}
          </span>
        </p>
        {job.error && <Notice tone="error">{job.error}</Notice>}
        {finished ? (
          <NextSteps summary={summary} />
        ) : (
          <>
            <Progress label="Importing" value={job.progress || null} />
            <p className="text-xs text-muted tabular-nums">{counted(summary.added, "run")} added so far</p>
          </>
        )}
      </div>
      {finished && <ImportNotices job={job} />}
    </Card>
  );
}
