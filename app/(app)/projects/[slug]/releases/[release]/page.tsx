import type { Metadata } from "next";
import type { ReactNode } from "react";
import { ReleasePage } from "@/components/releases/release-page";

export const metadata: Metadata = { title: "Release" };

export default async function Page({ params }: { params: Promise<{ release: string }> }): Promise<ReactNode> {
  const { release } = await params;
  return <ReleasePage key={release} id={release} />;
}
