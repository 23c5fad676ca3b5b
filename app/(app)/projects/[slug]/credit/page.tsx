import type { Metadata } from "next";

export { CreditAuditPage as default } from "@/components/credit-audit/credit-audit-page";

export const metadata: Metadata = { title: "Credit audit" };
