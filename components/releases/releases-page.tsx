"use client";

import { EyeOff, GitCompareArrows, Package, Snowflake } from "lucide-react";
import Link from "next/link";
import { useRouter, useSearchParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { CommandCard } from "@/components/imports/command-card";
import { useProject } from "@/components/shell/use-project";
import { Badge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Progress } from "@/components/ui/progress";
import { EmptyState, Loaded } from "@/components/ui/states";
import { Table, TBody, Td, Th, THead, Tr } from "@/components/ui/table";
import { TimeAgo } from "@/components/ui/time-ago";
import type { ApiOutput } from "@/lib/client/api";
import { useApi } from "@/lib/client/queries";
import { filterFrom } from "@/lib/client/task-filter";
import { SPLITS } from "@/lib/domain/releases/splits";
import { number } from "@/lib/domain/wording";
import { FreezeDialog } from "./freeze-dialog";
import { fileSize, SPLIT_NAMES, total } from "./wording";

type Listed = ApiOutput<"GET /projects/{slug}/releases">["releases"][number];

function Row({ id, name, status, progress, createdAt, contents, archive }: Listed): ReactNode {
  const { slug } = useProject();
  return (
    <Tr>
      <Td>
        <div className="flex items-center gap-2">
          <Link
            href={`/projects/${slug}/releases/${id}`}
            className="max-w-96 truncate font-medium hover:underline"
          >
            {name}
          </Link>
          {Object.keys(contents?.filter ?? {}).length > 0 && <Badge>Filtered</Badge>}
        </div>
      </Td>
      <Td>
        {status === "building" && <Progress value={progress} label={`Writing ${name}`} className="w-24" />}
        {status === "ready" && <Badge tone="good">Ready</Badge>}
        {status === "failed" && <Badge tone="bad">Failed</Badge>}
      </Td>
      {contents ? (
        <>
          <Td numeric>{number(total(contents.sizes, "tasks"))}</Td>
          {contents.sizes.map(({ split, tasks }) => (
            <Td key={split} numeric className="text-muted">
              {number(tasks)}
            </Td>
          ))}
          <Td numeric className="text-muted">
            {archive && fileSize(archive.bytes)}
          </Td>
        </>
      ) : (
        <Td colSpan={5} numeric className="text-muted">
          <EyeOff aria-hidden className="mr-1.5 inline size-3.5" />
          Hidden while you label
        </Td>
      )}
      <Td numeric className="text-muted">
        <TimeAgo date={createdAt} />
      </Td>
    </Tr>
  );
}

function ReleaseTable({ releases }: { releases: Listed[] }): ReactNode {
  return (
    <Table label="Releases">
      <THead>
        <Tr>
          <Th>Name</Th>
          <Th>State</Th>
          {["Tasks", ...SPLITS.map((split) => SPLIT_NAMES[split]), "Size", "Frozen"].map((heading) => (
            <Th key={heading} numeric>
              {heading}
            </Th>
          ))}
        </Tr>
      </THead>
      <TBody>
        {releases.map((release) => (
          <Row key={release.id} {...release} />
        ))}
      </TBody>
    </Table>
  );
}

export function ReleasesPage(): ReactNode {
  const { slug } = useProject();
  const router = useRouter();
  const params = useSearchParams();
  const filter = filterFrom(params);
  const asked = params.has("freeze") || Object.keys(filter).length > 0;
  // The explorer hands its filter over in the address, for a release of those tasks.
  const [freezing, setFreezing] = useState(asked);
  const query = useApi(
    "GET /projects/{slug}/releases",
    { slug },
    {
      refetchInterval: ({ state }) =>
        state.data?.releases.some(({ status }) => status === "building") && 1000,
    },
  );
  const ready = query.data?.releases.filter(({ status }) => status === "ready") ?? [];

  return (
    <div className="space-y-5">
      <PageHeader
        title="Releases"
        description="Named gold sets that never change, with splits, checksums and a dataset card."
        actions={
          <>
            {ready.length > 1 && (
              <ButtonLink href={`/projects/${slug}/releases/compare`}>
                <GitCompareArrows /> Compare
              </ButtonLink>
            )}
            <Button variant="primary" onClick={() => setFreezing(true)}>
              <Snowflake /> Freeze a release
            </Button>
          </>
        }
      />
      <Card flush>
        <Loaded query={query}>
          {({ releases }) =>
            releases.length > 0 ? (
              <ReleaseTable releases={releases} />
            ) : (
              <EmptyState
                icon={Package}
                title="No releases yet"
                description="Freeze the gold when you train on it or publish it. Labeling can go on, and the release stays as it was."
              />
            )
          }
        </Loaded>
      </Card>
      <CommandCard command="release create v1" />
      {freezing && (
        <FreezeDialog
          filter={filter}
          earlier={query.data?.releases.find(({ contents }) => contents)?.contents?.shares}
          onClearFilter={() => router.replace(`/projects/${slug}/releases`)}
          onClose={() => setFreezing(false)}
        />
      )}
    </div>
  );
}
