"use client";

import { Download, GitCompareArrows, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { FormError } from "@/components/accounts/form";
import { useProject } from "@/components/shell/use-project";
import { FilterSummary } from "@/components/tasks/filter-summary";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Progress } from "@/components/ui/progress";
import { ErrorState } from "@/components/ui/states";
import { TimeAgo } from "@/components/ui/time-ago";
import { useAction, useApi } from "@/lib/client/queries";
import type { ReleaseView } from "@/lib/contracts/releases";
import { emptySplits } from "@/lib/domain/releases/splits";
import { count } from "@/lib/domain/wording";
import { DatasetCard } from "./dataset-card";
import { downloadRelease, FilesCard } from "./files-card";
import { BackToReleases, UnlessBlind } from "./parts";
import { total } from "./wording";

function Actions({ id, status }: ReleaseView): ReactNode {
  const { slug } = useProject();
  const releases = useApi("GET /projects/{slug}/releases", { slug }).data?.releases ?? [];
  if (status !== "ready") return null;
  return (
    <>
      {releases.some((other) => other.status === "ready" && other.id !== id) && (
        <ButtonLink href={`/projects/${slug}/releases/compare?to=${id}`}>
          <GitCompareArrows /> Compare
        </ButtonLink>
      )}
      <Button variant="primary" onClick={() => downloadRelease(id)}>
        <Download /> Download .zip
      </Button>
    </>
  );
}

function Failure({ id, error }: ReleaseView): ReactNode {
  const { slug } = useProject();
  const router = useRouter();
  const remove = useAction("DELETE /releases/{id}", () => router.replace(`/projects/${slug}/releases`));
  return (
    <>
      <Notice
        tone="error"
        title="This release failed"
        action={
          <Button size="sm" variant="danger" pending={remove.isPending} onClick={() => remove.mutate({ id })}>
            <Trash2 /> Delete it
          </Button>
        }
      >
        {error}
      </Notice>
      <FormError error={remove.error} />
    </>
  );
}

function Body({ release }: { release: ReleaseView }): ReactNode {
  const { roles } = useProject();
  const { name, status, progress, createdAt, contents, card } = release;
  const { sizes, shares, filter } = contents;
  const empty = emptySplits(sizes, shares);
  return (
    <div className="space-y-4">
      <PageHeader
        title={name}
        description={
          <div className="flex flex-wrap items-center gap-1.5">
            <span>
              {count(total(sizes, "tasks"), "task")} · {count(total(sizes, "steps"), "step")} · frozen{" "}
              <TimeAgo date={createdAt} />
            </span>
            <FilterSummary filter={filter} />
          </div>
        }
        actions={<Actions {...release} />}
      />
      {status === "failed" && <Failure {...release} />}
      {status === "building" && (
        <Card title="Writing the files" description="Its tasks are fixed already. You can leave this page.">
          <Progress value={progress || null} label="Writing the files" />
        </Card>
      )}
      {card !== null && (
        <>
          {empty.length > 0 && (
            <Notice tone="warn">
              No goal fell in {empty.join(" or ")}, so the release has no such split.
            </Notice>
          )}
          {roles.some((role) => role !== "lead") && (
            <Notice tone="warn" title="You also label in this project">
              A download shows you the labels, so you will not be given a blind pass on any task in it.
            </Notice>
          )}
          <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_19rem]">
            <DatasetCard markdown={card} />
            <FilesCard {...release} />
          </div>
        </>
      )}
    </div>
  );
}

export function ReleasePage({ id }: { id: string }): ReactNode {
  const { slug } = useProject();
  const query = useApi(
    "GET /releases/{id}",
    { id },
    { refetchInterval: ({ state }) => state.data?.status === "building" && 500 },
  );
  return (
    <div className="space-y-3">
      <BackToReleases />
      <UnlessBlind query={query}>
        {(release) =>
          release.project === slug ? (
            <Body release={release} />
          ) : (
            <ErrorState error="This release belongs to another project." />
          )
        }
      </UnlessBlind>
    </div>
  );
}
