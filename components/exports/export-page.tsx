"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Download } from "lucide-react";
import Link from "next/link";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { CommandCard } from "@/components/imports/command-card";
import { useProject } from "@/components/shell/use-project";
import { CountWarning } from "@/components/tasks/count-warning";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { apiUrl, codeOf } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { filterFrom } from "@/lib/client/task-filter";
import { commandFor, extensionOf, type Options, optionsFor, type Summary } from "./choice";
import { download } from "./download";
import { ExportContents } from "./export-contents";
import { ExportNotices } from "./export-notices";
import { ExportOptions } from "./export-options";
import { FormatPicker } from "./format-picker";

export function ExportPage(): ReactNode {
  const { slug } = useProject();
  const params = useSearchParams();
  const filter = filterFrom(params);
  const [formatId, setFormatId] = useState(params.get("format") ?? "goldstep");
  const [remembered, setRemembered] = useState<Options>({});
  const [acknowledge, setAcknowledge] = useState(false);
  const selection = { ...filter, slug, format: formatId };
  const query = useApi(
    "GET /projects/{slug}/export/summary",
    { ...selection, acknowledge },
    {
      placeholderData: keepPreviousData,
    },
  );

  function form(summary: Summary): ReactNode {
    const format = summary.formats.find(({ id }) => id === formatId);
    if (!format) return null;
    const options = optionsFor(format, remembered);
    return (
      <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
        <FormatPicker formats={summary.formats} value={formatId} onChange={setFormatId} />
        <Card flush aria-label="Your export" className="lg:sticky lg:top-4">
          <ExportContents summary={summary} filter={filter} />
          <div className="space-y-3 border-t p-4">
            <ExportOptions
              format={format}
              options={options}
              onChange={(changed) => setRemembered({ ...remembered, ...changed })}
            />
            <ExportNotices {...summary} />
            <Button
              variant="primary"
              className="w-full"
              // Until this format's own summary is here, its warnings have not been shown.
              pending={query.isPlaceholderData}
              disabled={summary.tasks === 0 || (format.needsZero && !options.zero)}
              onClick={() => download(apiUrl("GET /projects/{slug}/export", { ...selection, ...options }))}
            >
              <Download /> Download .{extensionOf(format, options)}
            </Button>
          </div>
        </Card>
        <div className="min-w-0 lg:col-span-2">
          <CommandCard command={commandFor(format, options, filter)} />
        </div>
      </div>
    );
  }

  return (
    <div className="space-y-5">
      <PageHeader
        title="Export"
        description={
          <>
            The labels as they stand now. For a set that never changes, with splits and a dataset card, use{" "}
            <Link href={`/projects/${slug}/releases`} className="text-accent underline">
              Releases
            </Link>
            .
          </>
        }
      />
      {codeOf(query.error) === "would-expose" ? (
        <Card flush>
          <CountWarning onAccept={() => setAcknowledge(true)}>
            {formatId !== "goldstep" && <Button onClick={() => setFormatId("goldstep")}>Back</Button>}
          </CountWarning>
        </Card>
      ) : (
        <Loaded query={query}>{form}</Loaded>
      )}
    </div>
  );
}
