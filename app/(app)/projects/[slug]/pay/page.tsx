import type { Metadata } from "next";

export { PayPage as default } from "@/components/pay/pay-page";

export const metadata: Metadata = { title: "Pay" };
