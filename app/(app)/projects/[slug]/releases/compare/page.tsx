import type { Metadata } from "next";

export { ComparePage as default } from "@/components/releases/compare-page";

export const metadata: Metadata = { title: "Compare releases" };
