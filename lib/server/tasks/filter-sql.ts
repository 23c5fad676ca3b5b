import type { TaskFilter } from "@/lib/contracts/task-filter";
import { type Disagreement, splitPair } from "@/lib/domain/project/task-filter";
import { STANDING_STATUSES } from "@/lib/domain/workflow/states";
import type { Project } from "../auth/access";
import { join, type Sql, sql } from "../db/client";

/** The tables that `filterSql` speaks of. The joins are outer ones, which the planner drops when they go unused. */
export const taskTables = sql`"Task" t
  LEFT JOIN "Trajectory" j ON j.id = t."trajectoryId" LEFT JOIN "GoalVersion" g ON g.id = t."goalVersionId"`;

/** The pass `p` holds its task, or has been submitted. */
export const involved = sql`(p."dueAt" IS NOT NULL OR p.submissions > 0)`;

export const contains = (column: Sql, text: string): Sql => sql`strpos(lower(${column}), lower(${text})) > 0`;

/**
 * EXISTS, for the few `rows` that an index finds. Written so, it has one possible plan:
 * the embedded database gathers no statistics, and without them EXISTS can scan a table for each task.
 */
const some = (rows: Sql, condition: Sql): Sql =>
  sql`coalesce((SELECT bool_or(${condition}) FROM ${rows}), FALSE)`;

const somePass = (condition: Sql): Sql => some(sql`"Pass" p WHERE p."taskId" = t.id`, condition);
const gold = (condition: Sql): Sql => some(sql`"Revision" r WHERE r.id = t."goldId"`, condition);

/** Passes from before the task was started again do not count. */
const verdict = (condition: Sql): Sql =>
  somePass(sql`p.role <> 'annotator' AND p.status = ANY(${STANDING_STATUSES})
    AND ${some(sql`"Verdict" v WHERE v."passId" = p.id`, condition)}`);

// A comparison that went to a lead unfinished has no verdict; its gold says what was contested.
const compared = sql`(${verdict(sql`TRUE`)} OR ${gold(sql`r.provenance ->> 'reviewer' IS NOT NULL`)})`;
const differed = sql`(${verdict(sql`v.rows <> '[]'`)} OR ${gold(sql`r.provenance -> 'contested' <> '[]'`)})`;

const disagreements: Record<Disagreement, Sql> = {
  any: differed,
  none: sql`${compared} AND NOT ${differed}`,
  reworked: sql`t.round > 0`,
  adjudicated: gold(sql`r.provenance ->> 'via' = 'adjudication'`),
  audit: verdict(sql`v.rows <> '[]' AND p.role = 'auditor'`),
};

const literal = (text: string): string => text.replace(/[\\%_]/g, "\\$&");

function hasLabel(label: string): Sql {
  const [path, value] = splitPair(label);
  // People write +1, and an address turns its plus into a space.
  const values = [value, value.replace(/^[+ ](?=\d+$)/, "")];
  const [scope = "", subject, ...key] = path.split(".");
  const cell =
    subject === "*"
      ? sql`EXISTS (SELECT 1 FROM jsonb_each(r.cells) c
          WHERE c.key LIKE ${`${literal(scope)}.%.${literal(key.join("."))}`} AND c.value ->> 'value' = ANY(${values}::text[]))`
      : sql`r.cells -> ${path}::text ->> 'value' = ANY(${values}::text[])`;
  return sql`t.state = 'approved' AND ${gold(cell)}`;
}

function hasMetadata(pair: string): Sql {
  const [key, value] = splitPair(pair);
  return sql`j.facets @> ${JSON.stringify({ [key]: value })}::jsonb`;
}

/**
 * A condition over a task `t`, its trajectory `j` and its goal version `g`.
 * Nothing that the caller is blind to decides whether one of the `withheld` tasks matches.
 */
export function filterSql(project: Project, withheld: string[], filter: TaskFilter): Sql {
  const { state, policy, person, label, disagreement, metadata } = filter;
  const seen = sql`t.id <> ALL(${withheld}::text[])`;
  const named = project.settings.hideIdentifiers ? seen : sql`TRUE`;
  const text = filter.search?.trim();
  const conditions = [
    state && sql`t.state = ${state}`,
    text && sql`(${contains(sql`g.text`, text)} OR (${named} AND ${contains(sql`j."externalId"`, text)}))`,
    policy && sql`${named} AND j."policyName" = ${policy}`,
    person && sql`${seen} AND ${somePass(sql`p."userId" = ${person} AND ${involved}`)}`,
    // An import goes by its file's name, which often holds the answer.
    filter.import && sql`${seen} AND j."importId" = ${filter.import}`,
    label && sql`${seen} AND ${hasLabel(label)}`,
    disagreement && sql`${seen} AND ${disagreements[disagreement]}`,
    metadata && sql`${seen} AND ${hasMetadata(metadata)}`,
  ];
  return join([sql`TRUE`, ...conditions.filter((each) => typeof each === "object")], " AND ");
}
