"use client";

import { Download, FileArchive, FileJson, type LucideIcon, Medal } from "lucide-react";
import type { ReactNode } from "react";
import { CommandCard } from "@/components/imports/command-card";
import { useProject } from "@/components/shell/use-project";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { type ApiOutput, apiUrl } from "@/lib/client/api";
import { counted } from "@/lib/client/import-result";
import { useApi } from "@/lib/client/queries";
import { GoldFields } from "./gold-fields";

type Summary = ApiOutput<"GET /projects/{slug}/export/summary">;

const DOWNLOADS: { Icon: LucideIcon; title: string; detail: string; action: string; zip: boolean }[] = [
  {
    Icon: FileJson,
    title: "Gold JSON",
    detail: "One run a line, with any images inside the file.",
    action: "Download .jsonl",
    zip: false,
  },
  {
    Icon: FileArchive,
    title: "Gold JSON with image files",
    detail: "gold.jsonl beside a folder of images. Better for runs with screenshots.",
    action: "Download .zip",
    zip: true,
  },
];

/** Saves the answer as a file whatever it is, so a refusal never replaces the page. */
function download(url: string): void {
  Object.assign(document.createElement("a"), { href: url, download: "" }).click();
}

function Downloads({ tasks, steps, awaitingAudit }: Summary): ReactNode {
  const { slug } = useProject();
  const audits = awaitingAudit > 0 ? ` The audit of ${counted(awaitingAudit, "task")} is still to come.` : "";
  return (
    <Card
      flush
      title={counted(tasks, "gold task")}
      description={`${counted(steps, "step")} in all.${audits}`}
    >
      <ul className="divide-y divide-line">
        {DOWNLOADS.map(({ Icon, title, detail, action, zip }) => (
          <li key={title} className="flex flex-wrap items-center gap-3 p-4">
            <span className="grid size-9 place-items-center rounded-lg border bg-sunken text-muted">
              <Icon aria-hidden className="size-4.5" />
            </span>
            <div className="min-w-48 flex-1">
              <p className="font-medium">{title}</p>
              <p className="text-[13px] text-muted">{detail}</p>
            </div>
            <Button
              variant={zip ? "secondary" : "primary"}
              className="w-40"
              onClick={() => download(apiUrl("GET /projects/{slug}/export", { slug, zip }))}
            >
              <Download /> {action}
            </Button>
          </li>
        ))}
      </ul>
    </Card>
  );
}

function GoldSet(summary: Summary): ReactNode {
  const { slug } = useProject();
  const { tasks, withheld, forfeitsAudits } = summary;
  return (
    <>
      {withheld > 0 && (
        <Notice tone="warn" title={`${counted(withheld, "gold task")} withheld from you`}>
          You hold an open blind pass on the task or its goal. Submit or skip that pass to export everything.
        </Notice>
      )}
      {forfeitsAudits && (
        <Notice tone="warn" title="You also audit in this project">
          An export shows you the labels, so you will not be given the audit of any task in it.
        </Notice>
      )}
      {tasks > 0 && <Downloads {...summary} />}
      {tasks + withheld === 0 && (
        <Card flush>
          <EmptyState
            icon={Medal}
            title="No gold yet"
            description="A task becomes gold when it is approved, and can be exported from then on."
            action={<ButtonLink href={`/projects/${slug}`}>See the progress</ButtonLink>}
          />
        </Card>
      )}
    </>
  );
}

export function ExportPage(): ReactNode {
  const { slug } = useProject();
  const query = useApi("GET /projects/{slug}/export/summary", { slug });
  return (
    <div className="space-y-5">
      <PageHeader
        title="Export"
        description="The gold set: every approved task, with its labels and how they came to be."
      />
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_22rem]">
        <div className="space-y-4">
          <Loaded query={query}>{(summary) => <GoldSet {...summary} />}</Loaded>
          <CommandCard command="export --out gold.jsonl" />
        </div>
        <GoldFields />
      </div>
    </div>
  );
}
