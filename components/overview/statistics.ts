import type { StatisticName } from "@/lib/domain/agreement/estimate";

export interface Statistic {
  name: StatisticName;
  label: string;
  meaning: string;
}

export const STATISTICS: Statistic[] = [
  {
    name: "percent",
    label: "Percent",
    meaning: "How often the two answers were the same, by chance or not.",
  },
  {
    name: "cohenKappa",
    label: "Cohen's κ",
    meaning: "Agreement beyond chance, given each side's own habits: 1 is perfect and 0 is chance.",
  },
  {
    name: "cohenKappaLinear",
    label: "Linear κ",
    meaning: "Cohen's kappa weighted for ordered values, so that a near miss gets part of the credit.",
  },
  {
    name: "cohenKappaQuadratic",
    label: "Quadratic κ",
    meaning: "Weighted by the square of the distance, so that far misses cost much more than near ones.",
  },
  {
    name: "fleissKappa",
    label: "Fleiss' κ",
    meaning: "Agreement beyond chance, with both sides' answers pooled.",
  },
  {
    name: "krippendorffAlpha",
    label: "Alpha",
    meaning: "Krippendorff's alpha, which respects order. By convention 0.80 is reliable and 0.67 tentative.",
  },
  {
    name: "gwetAc1",
    label: "AC1",
    meaning: "Gwet's AC1 stays steady when nearly every answer is the same, where kappa drops.",
  },
];

export const HEADLINE_STATISTICS = STATISTICS.filter(({ name }) =>
  ["percent", "cohenKappa", "krippendorffAlpha"].includes(name),
);
