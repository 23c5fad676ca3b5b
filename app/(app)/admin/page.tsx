import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AdminOnly } from "@/components/accounts/admin-only";
import { AdminPage } from "@/components/accounts/admin-page";

export const metadata: Metadata = { title: "Admin" };

export default function Page(): ReactNode {
  return (
    <AdminOnly>
      <AdminPage />
    </AdminOnly>
  );
}
