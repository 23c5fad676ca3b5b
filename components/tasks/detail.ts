import type { TaskView } from "@/lib/contracts/tasks";

export type TaskDetail = NonNullable<TaskView["detail"]>;
export type TaskEvent = TaskDetail["events"][number];

/** A task as a lead sees it when they are not blind on it. */
export type DetailedTask = TaskView & { detail: TaskDetail };
