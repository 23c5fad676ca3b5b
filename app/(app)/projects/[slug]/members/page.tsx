import type { Metadata } from "next";

export { MembersPage as default } from "@/components/projects/members-page";

export const metadata: Metadata = { title: "Members" };
