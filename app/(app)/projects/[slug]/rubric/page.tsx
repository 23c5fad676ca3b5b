import type { Metadata } from "next";

export { RubricPage as default } from "@/components/rubric/rubric-page";

export const metadata: Metadata = { title: "Rubric" };
