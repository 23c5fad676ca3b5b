import type { Metadata } from "next";

export const metadata: Metadata = { title: "Appeals and questions" };

export { QuestionsPage as default } from "@/components/feedback/questions-page";
