import type { Metadata } from "next";

export { LabelSetsPage as default } from "@/components/label-sets/label-sets-page";

export const metadata: Metadata = { title: "Label sets" };
