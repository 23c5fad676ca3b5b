import type { Metadata } from "next";

export { GoalsPage as default } from "@/components/goals/goals-page";

export const metadata: Metadata = { title: "Goals" };
