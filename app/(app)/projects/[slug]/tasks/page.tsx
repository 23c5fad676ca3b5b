import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TaskList } from "@/components/tasks/task-list";

export const metadata: Metadata = { title: "Tasks" };

export default function Page(): ReactNode {
  return <TaskList />;
}
