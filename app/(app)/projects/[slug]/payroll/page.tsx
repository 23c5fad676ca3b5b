import type { Metadata } from "next";

export { PayrollPage as default } from "@/components/pay/payroll-page";

export const metadata: Metadata = { title: "Payroll" };
