import type { UseQueryResult } from "@tanstack/react-query";
import { ArrowLeft, EyeOff } from "lucide-react";
import Link from "next/link";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState, Loaded } from "@/components/ui/states";
import { codeOf } from "@/lib/client/api";

export function BackToReleases(): ReactNode {
  return (
    <Link
      href={`/projects/${useProject().slug}/releases`}
      className="inline-flex items-center gap-1 text-[13px] text-muted hover:text-ink"
    >
      <ArrowLeft aria-hidden className="size-3.5" />
      All releases
    </Link>
  );
}

/** As `Loaded`, but a refusal for blindness is explained, and replaces what was on screen. */
export function UnlessBlind<T>({
  query,
  children,
}: {
  query: UseQueryResult<T>;
  children: (data: T) => ReactNode;
}): ReactNode {
  if (codeOf(query.error) !== "blind") return <Loaded query={query}>{children}</Loaded>;
  return (
    <Card flush>
      <EmptyState
        icon={EyeOff}
        title="Hidden while you label"
        description={query.error?.message}
        action={<ButtonLink href="/">Go to your work</ButtonLink>}
      />
    </Card>
  );
}
