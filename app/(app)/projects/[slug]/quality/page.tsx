import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { preload } from "react-dom";
import { QualityPage } from "@/components/quality/quality-page";
import { requestsOf, type Values } from "@/components/quality/requests";
import { apiUrl } from "@/lib/client/api";

export const metadata: Metadata = { title: "Labeling quality" };

interface Props {
  params: Promise<{ slug: string }>;
  searchParams: Promise<Values>;
}

export default async function Page({ params, searchParams }: Props): Promise<ReactNode> {
  // On a fresh load, the server works out the reports while the browser starts the page's scripts.
  if ((await headers()).get("sec-fetch-dest") === "document") {
    const { team, agreement } = requestsOf((await params).slug, await searchParams);
    const asFetch = { as: "fetch", crossOrigin: "anonymous" } as const;
    preload(apiUrl("GET /projects/{slug}/quality", team), asFetch);
    preload(apiUrl("GET /projects/{slug}/quality/agreement", agreement), asFetch);
  }
  return <QualityPage />;
}
