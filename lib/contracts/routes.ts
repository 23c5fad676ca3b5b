import { accountContracts } from "./accounts";
import { demoContracts } from "./demo";
import { exportContracts } from "./exports";
import { importContracts } from "./imports";
import { passContracts } from "./passes";
import { projectContracts } from "./projects";
import { reportContracts } from "./reports";
import { systemContracts } from "./system";
import { taskContracts } from "./tasks";

export const contractGroups = {
  System: systemContracts,
  Accounts: accountContracts,
  Projects: projectContracts,
  Imports: importContracts,
  Passes: passContracts,
  Tasks: taskContracts,
  Reports: reportContracts,
  Exports: exportContracts,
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
