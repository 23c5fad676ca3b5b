const NAMES: Record<string, string> = {
  import: "Import runs",
  release: "Write a release",
  judge: "Run a judge",
  fork: "Fork steps",
  "order-queue": "Order a queue",
  "delete-projects": "Remove deleted projects",
  "expire-claims": "Take back claims that ran out",
  "settle-checks": "Settle hidden checks",
  "tidy-imports": "Clear away old uploads",
  "draw-facts": "Update the quality page",
  "find-stale-facts": "Find changes for the quality page",
  "gold-facts": "Update the agent report",
  "fold-counts": "Add up task counts",
};

export const queueName = (queue: string): string => NAMES[queue] ?? queue;
