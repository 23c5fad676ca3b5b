import type { Metadata } from "next";
import type { ReactNode } from "react";
import { TaskPage } from "@/components/tasks/task-page";

export const metadata: Metadata = { title: "Task" };

export default async function Page({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <TaskPage key={id} id={id} />;
}
