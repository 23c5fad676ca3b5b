import type { Metadata } from "next";
import type { ReactNode } from "react";
import { InspectPage } from "@/components/inspect/inspect-page";

export const metadata: Metadata = { title: "Inspect" };

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <InspectPage key={id} id={id} />;
}
