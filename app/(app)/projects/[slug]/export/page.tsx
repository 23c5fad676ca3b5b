import type { Metadata } from "next";

export { ExportPage as default } from "@/components/exports/export-page";

export const metadata: Metadata = { title: "Export" };
