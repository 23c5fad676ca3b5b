import type { Metadata } from "next";

export { TrainingPage as default } from "@/components/training/training-page";

export const metadata: Metadata = { title: "Qualification and checks" };
