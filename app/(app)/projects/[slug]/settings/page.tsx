import type { Metadata } from "next";

export { SettingsPage as default } from "@/components/projects/settings-page";

export const metadata: Metadata = { title: "Settings" };
