import type { Metadata } from "next";

export { ForksPage as default } from "@/components/forks/forks-page";

export const metadata: Metadata = { title: "Forks" };
