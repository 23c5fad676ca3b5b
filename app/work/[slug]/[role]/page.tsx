import type { Metadata } from "next";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { Workspace } from "@/components/workspace/workspace";
import { PASS_ROLES } from "@/lib/domain/project/roles";

export const metadata: Metadata = { title: "Workspace" };

interface Props {
  params: Promise<{ slug: string; role: string }>;
  searchParams: Promise<{ pass?: string | string[] }>;
}

export default async function WorkPage({ params, searchParams }: Props): Promise<ReactNode> {
  const [{ slug, role: named }, { pass }] = await Promise.all([params, searchParams]);
  const role = PASS_ROLES.find((each) => each === named) ?? notFound();
  return <Workspace slug={slug} role={role} passId={typeof pass === "string" ? pass : undefined} />;
}
