import type { Metadata } from "next";

export const metadata: Metadata = { title: "Feedback" };

export { FeedbackPage as default } from "@/components/feedback/feedback-page";
