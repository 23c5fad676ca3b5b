"use client";

import Link from "next/link";
import type { ReactNode } from "react";
import { useProject } from "@/components/shell/use-project";
import { Card } from "@/components/ui/card";
import { CopyField } from "@/components/ui/copy-field";

/** The command that does what the page does, for this project and server. */
export function CommandCard({ command }: { command: string }): ReactNode {
  const { slug } = useProject();
  return (
    <Card title="From the command line">
      <CopyField
        label="Command"
        value={`npx goldstep ${command} --project ${slug} --url ${location.origin}`}
      />
      <p className="mt-2 text-[13px] text-muted">
        Set <code className="font-mono text-xs">GOLDSTEP_TOKEN</code> to a token from{" "}
        <Link href="/account" className="text-accent underline">
          your account
        </Link>
        . In the server&apos;s own folder, neither token nor address is needed.
      </p>
    </Card>
  );
}
