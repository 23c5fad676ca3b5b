import type { Metadata } from "next";

export { AccountPage as default } from "@/components/accounts/account-page";

export const metadata: Metadata = { title: "Account" };
