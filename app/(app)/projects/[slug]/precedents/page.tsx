import type { Metadata } from "next";

export const metadata: Metadata = { title: "Precedents" };

export { PrecedentsPage as default } from "@/components/precedents/precedents-page";
