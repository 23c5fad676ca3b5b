import type { Metadata } from "next";

export const metadata: Metadata = { title: "Backups and jobs" };

export { JobsPage as default } from "@/components/admin/jobs-page";
