import type { Role } from "@/lib/domain/project/roles";

const tabs = [
  { segment: "", label: "Overview", leadOnly: false },
  { segment: "tasks", label: "Tasks", leadOnly: true },
  { segment: "inbox", label: "Inbox", leadOnly: true },
  { segment: "import", label: "Import", leadOnly: true },
  { segment: "export", label: "Export", leadOnly: true },
  { segment: "releases", label: "Releases", leadOnly: true },
  { segment: "guidelines", label: "Guidelines", leadOnly: false },
  { segment: "members", label: "Members", leadOnly: true },
  { segment: "settings", label: "Settings", leadOnly: true },
];

export function tabsFor(roles: Role[]): typeof tabs {
  return tabs.filter(({ leadOnly }) => !leadOnly || roles.includes("lead"));
}

/** The tab that an address under /projects/SLUG belongs to. */
export function segmentOf(pathname: string): string {
  return pathname.split("/")[3] ?? "";
}
