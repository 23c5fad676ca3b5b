import type { Metadata } from "next";
import type { ReactNode } from "react";
import { AdminOnly } from "@/components/accounts/admin-only";
import { NewProjectPage } from "@/components/projects/new-project-page";

export const metadata: Metadata = { title: "New project" };

export default function Page(): ReactNode {
  return (
    <AdminOnly>
      <NewProjectPage />
    </AdminOnly>
  );
}
