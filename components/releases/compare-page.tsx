"use client";

import { GitCompareArrows } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState, Loaded } from "@/components/ui/states";
import { useApi } from "@/lib/client/queries";
import { count } from "@/lib/domain/wording";
import { ChangesCard } from "./changes-card";
import { HeadlineCard } from "./headline-card";
import { BackToReleases, UnlessBlind } from "./parts";

function Comparison({ from, to }: { from: string; to: string }): ReactNode {
  const query = useApi("GET /releases/{id}/comparison", { id: to, base: from, limit: 0 });
  return (
    <UnlessBlind query={query}>
      {({ base, release, counts }) => (
        <>
          {counts.moved > 0 && (
            <Notice tone="warn" title={`${count(counts.moved, "goal")} moved between splits`}>
              A model trained or tuned on one of these releases may have seen goals that the other holds out.
              Train and test on the same release.
            </Notice>
          )}
          <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_28rem]">
            <ChangesCard id={to} base={from} counts={counts} />
            <HeadlineCard sides={[base, release]} />
          </div>
        </>
      )}
    </UnlessBlind>
  );
}

/** `ready` is newest first. With nothing in the address, the newest is compared with the one before it. */
function Chosen({ ready }: { ready: { id: string; name: string }[] }): ReactNode {
  const router = useRouter();
  const params = useSearchParams();
  const to = ready.find(({ id }) => id === params.get("to")) ?? ready[0];
  const from =
    ready.find(({ id }) => id === params.get("from")) ??
    (to && ready[ready.indexOf(to) + 1]) ??
    ready.findLast((release) => release !== to);
  const pair = from && to && { from: from.id, to: to.id };

  return (
    <div className="space-y-4">
      <PageHeader
        title="Compare releases"
        actions={
          pair &&
          (["from", "to"] as const).map((side) => (
            <label key={side} className="flex items-center gap-2 text-[13px] text-muted">
              {side === "from" ? "From" : "to"}
              <Select
                className="w-48"
                value={pair[side]}
                onChange={({ target }) =>
                  router.replace(`?${new URLSearchParams({ ...pair, [side]: target.value })}`)
                }
              >
                {ready.map(({ id, name }) => (
                  <option key={id} value={id}>
                    {name}
                  </option>
                ))}
              </Select>
            </label>
          ))
        }
      />
      {pair ? (
        <Comparison key={pair.from + pair.to} {...pair} />
      ) : (
        <Card flush>
          <EmptyState
            icon={GitCompareArrows}
            title="A comparison needs two releases"
            description="Once two are ready, this page shows what was added, removed and relabelled between them."
          />
        </Card>
      )}
    </div>
  );
}

export function ComparePage(): ReactNode {
  const { slug } = useProject();
  const query = useApi("GET /projects/{slug}/releases", { slug });
  return (
    <div className="space-y-3">
      <BackToReleases />
      <Loaded query={query}>
        {({ releases }) => <Chosen ready={releases.filter(({ status }) => status === "ready")} />}
      </Loaded>
    </div>
  );
}
