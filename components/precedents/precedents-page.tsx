"use client";

import { usePathname, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { usePages } from "@/lib/client/pages";
import { useProject } from "@/components/shell/use-project";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { count } from "@/lib/domain/wording";
import { LeadControls } from "./lead-controls";
import { usePrecedentFilters } from "./precedent-filters";
import { PrecedentList } from "./precedent-list";

export function PrecedentsPage(): ReactNode {
  const { slug, roles, rubric } = useProject();
  const [path, params] = [usePathname(), useSearchParams()];
  const isLead = roles.includes("lead");
  const status =
    (["lapsed", "retired"] as const).find((each) => isLead && each === params.get("status")) ?? "active";
  const { filter, filtered, controls } = usePrecedentFilters(rubric);
  const query = usePages("GET /projects/{slug}/precedents", { slug, status, ...filter }, { keep: true });
  const { total = 0, lead } = query.data?.[0] ?? {};

  return (
    <div className="space-y-4">
      <PageHeader
        title="Precedents"
        description="How the leads ruled on hard cases. One from a goal that you are labeling now is left out until you submit."
      />
      <div className="flex flex-wrap items-center gap-2">
        {controls}
        <span role="status" className="mr-auto pl-1 text-xs text-muted">
          {total > 0 && count(total, "precedent")}
        </span>
        {isLead && (
          <Segmented
            label="Show"
            value={status}
            onChange={(next) =>
              history.replaceState(null, "", next === "active" ? path : `${path}?status=${next}`)
            }
            options={[
              { value: "active", label: "In force" },
              { value: "lapsed", label: lead?.lapsed ? `Out of date (${lead.lapsed})` : "Out of date" },
              { value: "retired", label: "Retired" },
            ]}
          />
        )}
      </div>
      {lead && lead.withheld > 0 && (
        <Notice>
          Left out for now: {count(lead.withheld, "precedent")} from tasks that you are labeling, or could
          still label or audit.
        </Notice>
      )}
      <PrecedentList
        query={query}
        filtered={filtered || status !== "active"}
        controls={(precedent) => <LeadControls precedent={precedent} />}
      />
    </div>
  );
}
