import type { Extra } from "@/lib/domain/project/extras";
import type { Role } from "@/lib/domain/project/roles";

export interface Section {
  segment: string;
  label: string;
}

export interface Tab {
  label: string;
  /** The first is where the tab leads. */
  sections: [Section, ...Section[]];
}

type Page = [segment: string, label: string, audience: "member" | "lead", extra?: Extra];

const tabs: Record<string, Page[]> = {
  Overview: [["", "Overview", "member"]],
  Tasks: [["tasks", "Tasks", "lead"]],
  Inbox: [
    ["inbox", "Tasks to move", "lead"],
    ["questions", "Appeals and questions", "lead"],
  ],
  Quality: [
    ["quality", "Labeling", "lead"],
    ["agents", "Agents", "lead"],
  ],
  Judges: [
    ["leaderboard", "Leaderboard", "lead"],
    ["signals", "Signals", "lead"],
    ["judges", "Run a judge", "lead"],
    ["assist", "Label less", "lead"],
    ["estimates", "Estimates", "lead"],
    ["samples", "Sampled judgments", "lead"],
  ],
  Evidence: [
    ["forks", "Forks", "lead", "forks"],
    ["credit", "Credit audit", "lead", "forks"],
    ["pairs", "Preference pairs", "lead", "pairs"],
  ],
  Import: [["import", "Import", "lead"]],
  Export: [
    ["export", "Download", "lead"],
    ["releases", "Releases", "lead"],
  ],
  Guidelines: [
    ["guidelines", "Guidelines", "member"],
    ["precedents", "Precedents", "member"],
    ["rubric", "Rubric", "lead"],
  ],
  Team: [
    ["members", "Members", "lead"],
    ["training", "Qualification and checks", "lead"],
    ["pilot", "Pilot", "lead"],
    ["payroll", "Payroll", "lead"],
  ],
  "My work": [
    ["feedback", "Feedback", "member"],
    ["pay", "Pay", "member"],
  ],
  Settings: [["settings", "Settings", "lead"]],
};

interface Viewed {
  roles: Role[];
  uses: Extra[];
}

/** A page of something that the project does not use shows only to someone who is on it. */
export function tabsFor({ roles, uses }: Viewed, current: string): Tab[] {
  return Object.entries(tabs).flatMap(([label, pages]): Tab[] => {
    const [first, ...rest] = pages
      .filter(([, , audience]) => audience === "member" || roles.includes("lead"))
      .filter(([segment, , , extra]) => !extra || uses.includes(extra) || segment === current)
      .map(([segment, name]) => ({ segment, label: name }));
    return first ? [{ label, sections: [first, ...rest] }] : [];
  });
}

export function tabAt(project: Viewed, segment: string): Tab | undefined {
  return tabsFor(project, segment).find(({ sections }) =>
    sections.some((section) => section.segment === segment),
  );
}

/** The section that an address under /projects/SLUG belongs to. */
export function segmentOf(pathname: string): string {
  return pathname.split("/")[3] ?? "";
}
