import type { Metadata } from "next";

export { ResetPage as default } from "@/components/accounts/reset-page";

export const metadata: Metadata = { title: "Reset password" };
