import { accountContracts } from "./accounts";
import { creditAuditContracts } from "./credit-audit";
import { demoContracts } from "./demo";
import { exportContracts } from "./exports";
import { forkContracts } from "./forks";
import { goalContracts } from "./goals";
import { importContracts } from "./imports";
import { judgeContracts } from "./judges";
import { environmentContracts } from "./environments";
import { modelContracts } from "./models";
import { leaderboardContracts } from "./leaderboard";
import { orderContracts } from "./order";
import { passContracts } from "./passes";
import { probeContracts } from "./probes";
import { predictionContracts } from "./predictions";
import { projectContracts } from "./projects";
import { releaseContracts } from "./releases";
import { pairContracts } from "./pairs";
import { reportContracts } from "./reports";
import { rolloutContracts } from "./rollouts";
import { sampleContracts } from "./samples";
import { signalContracts } from "./signals";
import { suggestionContracts } from "./suggestions";
import { systemContracts } from "./system";
import { taskContracts } from "./tasks";
import { qualityContracts } from "./quality";
import { agentContracts } from "./agents";
import { rubricContracts } from "./rubrics";
import { feedbackContracts } from "./feedback";
import { trainingContracts } from "./training";
import { payContracts } from "./pay";
import { adminContracts } from "./admin";
import { backupContracts } from "./backups";

export const contractGroups = {
  System: systemContracts,
  Accounts: accountContracts,
  Projects: projectContracts,
  Imports: importContracts,
  Goals: goalContracts,
  Signals: signalContracts,
  Predictions: predictionContracts,
  Rollouts: rolloutContracts,
  Leaderboard: leaderboardContracts,
  "Credit audit": creditAuditContracts,
  Passes: passContracts,
  Probes: probeContracts,
  Suggestions: suggestionContracts,
  Tasks: taskContracts,
  Reports: reportContracts,
  Quality: qualityContracts,
  Agents: agentContracts,
  "Queue order and estimates": orderContracts,
  Rubrics: rubricContracts,
  Feedback: feedbackContracts,
  Training: trainingContracts,
  Models: modelContracts,
  Environments: environmentContracts,
  Judges: judgeContracts,
  Forks: forkContracts,
  Pay: payContracts,
  "Preference pairs": pairContracts,
  Exports: exportContracts,
  Samples: sampleContracts,
  Releases: releaseContracts,
  Admin: adminContracts,
  Backups: backupContracts,
  Demo: demoContracts,
};

type Intersection<Union> = (Union extends unknown ? (each: Union) => void : never) extends (
  all: infer All,
) => void
  ? All
  : never;

export type Contracts = Intersection<(typeof contractGroups)[keyof typeof contractGroups]>;
export type RouteKey = keyof Contracts;

export const contracts = Object.assign({}, ...Object.values(contractGroups)) as Contracts;
