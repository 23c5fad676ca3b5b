"use client";

import type { ReactNode } from "react";
import { CommandCard } from "@/components/imports/command-card";
import { useProject } from "@/components/shell/use-project";
import { MorePages } from "@/components/ui/more-pages";
import { PageHeader } from "@/components/ui/page-header";
import { Loaded } from "@/components/ui/states";
import { usePages } from "@/lib/client/pages";
import { ShapeCard } from "./shape-card";
import { SignalList } from "./signal-list";
import { UploadForm } from "./upload-form";

export function SignalsPage(): ReactNode {
  const { slug } = useProject();
  const query = usePages("GET /projects/{slug}/predictions", { slug });
  return (
    <div className="space-y-5">
      <PageHeader
        title="Signals"
        description="A signal is what one judge or reward model says of your runs. The leaderboard scores it."
      />
      <Loaded query={query}>
        {(pages) => {
          const signals = pages.flatMap((page) => page.signals);
          return (
            <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_24rem]">
              <div className="space-y-4">
                <UploadForm signals={signals} />
                {signals.length > 0 && <SignalList signals={signals} more={<MorePages query={query} />} />}
                <CommandCard command="predictions upload FILE" />
              </div>
              <ShapeCard />
            </div>
          );
        }}
      </Loaded>
    </div>
  );
}
