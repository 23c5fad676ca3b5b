import type { Metadata } from "next";

export { GuidelinesPage as default } from "@/components/projects/guidelines-page";

export const metadata: Metadata = { title: "Guidelines" };
