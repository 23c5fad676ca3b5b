import { area as agents } from "./agents";
import { area as creditAudit } from "./credit-audit";
import { area as environments } from "./environments";
import { area as feedback } from "./feedback";
import { area as forks } from "./forks";
import { area as leaderboard } from "./leaderboard";
import { area as judgePages } from "./judge-pages";
import { area as judges } from "./judges";
import { area as order } from "./order";
import { area as pairs } from "./pairs";
import { area as pay } from "./pay";
import { area as predictions } from "./predictions";
import { area as probes } from "./probes";
import { area as quality } from "./quality";
import { area as rollouts } from "./rollouts";
import { area as rubrics } from "./rubrics";
import { area as suggestions } from "./suggestions";
import { area as training } from "./training";
import { area as access } from "./access";
import { area as admin } from "./admin";
import { area as backups } from "./backups";
import { area as samples } from "./samples";
import { area as scripts } from "./scripts";

// A feature's part of the table, and what the walks need to call its routes. All but the first two are optional.
//
//   routes, pages          the audience of each, as in table.ts
//   titles                 the heading that shows on each page once a person is let in
//   everyStage             the routes whose answer depends on the task's state; the rest are called once
//   values(story, route)   makes each path parameter, keyed as in "/questions/{id}"
//   bodies(story)          the body of each route
//   queries(story)         the query string of each route
//   owner                  whose name an "owner" route lets in
//   atStage(story, stage)  plants what the feature could leak, before the stage is walked
export const areas = [
  access,
  admin,
  agents,
  backups,
  creditAudit,
  environments,
  feedback,
  forks,
  judgePages,
  judges,
  leaderboard,
  order,
  pairs,
  pay,
  predictions,
  probes,
  quality,
  rollouts,
  rubrics,
  samples,
  scripts,
  suggestions,
  training,
];

export const gather = (read) => Object.assign({}, ...areas.map(read));
