import type { Metadata } from "next";
import type { ReactNode } from "react";
import { Home } from "@/components/home/home";

export const metadata: Metadata = { title: "Your work" };

export default function Page(): ReactNode {
  return <Home />;
}
