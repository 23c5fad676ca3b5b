import { PASS_ROLES } from "@/lib/domain/project/roles";
import type { Project } from "./use-project";

export interface Section {
  /** What follows /projects/SLUG/. */
  path: string;
  label: string;
}

export interface Tab {
  label: string;
  /** The first is where the tab leads. */
  sections: [Section, ...Section[]];
}

export type Viewed = Pick<Project, "roles" | "uses" | "solo">;

/** A page's label is also its heading. */
type Page = [path: string, label: string, audience: "member" | "lead", useful?: (to: Viewed) => boolean];

const inTeam = ({ solo }: Viewed): boolean => !solo;
const labelsInTeam = ({ solo, roles }: Viewed): boolean =>
  !solo && PASS_ROLES.some((role) => roles.includes(role));
const using =
  (extra: Viewed["uses"][number]) =>
  ({ uses }: Viewed): boolean =>
    uses.includes(extra);

/** The way of a run from import to export, then what the labels show, then how the project is set up. */
const groups: Record<string, Page[]>[] = [
  {
    Overview: [["", "Overview", "member"]],
    Import: [
      ["import", "Import", "lead"],
      ["import/goals", "Goals", "lead"],
      ["import/labels", "Label sets", "lead"],
    ],
    Tasks: [["tasks", "Tasks", "lead"]],
    Inbox: [
      ["inbox", "Inbox", "lead"],
      ["questions", "Appeals and questions", "lead", inTeam],
    ],
    Export: [
      ["export", "Export", "lead"],
      ["releases", "Releases", "lead"],
    ],
  },
  {
    Reports: [
      ["quality", "Labeling quality", "lead", inTeam],
      ["agents", "Agents", "lead"],
    ],
    Judges: [
      ["leaderboard", "Leaderboard", "lead"],
      ["signals", "Signals", "lead"],
      ["judges", "Run a judge", "lead"],
      ["assist", "Label less", "lead"],
      ["estimates", "Estimates", "lead"],
      ["samples", "Sampled judgments", "lead", using("samples")],
    ],
    Evidence: [
      ["forks", "Forks", "lead", using("forks")],
      ["credit", "Credit audit", "lead", using("forks")],
      ["pairs", "Preference pairs", "lead", using("pairs")],
    ],
  },
  {
    Guidelines: [
      ["guidelines", "Guidelines", "member"],
      ["precedents", "Precedents", "member"],
      ["rubric", "Rubric", "lead"],
    ],
    Team: [
      ["members", "Members", "lead"],
      ["training", "Qualification and checks", "lead", inTeam],
      ["pilot", "Pilot", "lead", inTeam],
      ["payroll", "Payroll", "lead", inTeam],
    ],
    "My results": [
      ["feedback", "Feedback", "member", labelsInTeam],
      ["pay", "Pay", "member", labelsInTeam],
    ],
    Settings: [["settings", "Settings", "lead"]],
  },
];

const paths = groups.flatMap((tabs) => Object.values(tabs).flat()).map(([path]) => path);

/** In groups. A page that is of no use to this person here shows only while they are on it. */
export function tabsFor(viewed: Viewed, current: string): Tab[][] {
  const shown = ([path, , audience, useful]: Page): boolean =>
    (audience === "member" || viewed.roles.includes("lead")) &&
    (!useful || useful(viewed) || path === current);
  return groups
    .map((tabs) =>
      Object.entries(tabs).flatMap(([label, pages]): Tab[] => {
        const [first, ...rest] = pages.filter(shown).map(([path, name]) => ({ path, label: name }));
        return first ? [{ label, sections: [first, ...rest] }] : [];
      }),
    )
    .filter((tabs) => tabs.length > 0);
}

export const holds = ({ sections }: Tab, current: string): boolean =>
  sections.some(({ path }) => path === current);

export function tabAt(viewed: Viewed, current: string): Tab | undefined {
  return tabsFor(viewed, current)
    .flat()
    .find((tab) => holds(tab, current));
}

/** The section that an address under /projects/SLUG belongs to. */
export function sectionOf(pathname: string): string {
  const [first = "", second] = pathname.split("/").slice(3);
  return paths.find((path) => path === `${first}/${second}`) ?? first;
}
