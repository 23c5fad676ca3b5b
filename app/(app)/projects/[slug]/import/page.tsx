import type { Metadata } from "next";

export { ImportPage as default } from "@/components/imports/import-page";

export const metadata: Metadata = { title: "Import" };
