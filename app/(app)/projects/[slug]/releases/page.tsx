import type { Metadata } from "next";

export { ReleasesPage as default } from "@/components/releases/releases-page";

export const metadata: Metadata = { title: "Releases" };
