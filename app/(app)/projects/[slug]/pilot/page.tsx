import type { Metadata } from "next";

export { PilotPage as default } from "@/components/pilot/pilot-page";

export const metadata: Metadata = { title: "Pilot" };
