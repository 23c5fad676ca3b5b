import type { Metadata } from "next";
import type { ReactNode } from "react";
import { QualityPage } from "@/components/quality/quality-page";

export const metadata: Metadata = { title: "Labeling quality" };

export default function Page(): ReactNode {
  return <QualityPage />;
}
