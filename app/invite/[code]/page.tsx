import type { Metadata } from "next";

export { InvitePage as default } from "@/components/accounts/invite-page";

export const metadata: Metadata = { title: "Invitation" };
