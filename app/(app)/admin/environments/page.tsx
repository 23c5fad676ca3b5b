import type { Metadata } from "next";

export const metadata: Metadata = { title: "Environments" };

export { EnvironmentsPage as default } from "@/components/admin/environments-page";
