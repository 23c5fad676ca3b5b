import type { Metadata } from "next";

export { PairsPage as default } from "@/components/pairs/pairs-page";

export const metadata: Metadata = { title: "Preference pairs" };
