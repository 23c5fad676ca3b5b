import { sql } from "../db/client";

/**
 * Someone has marked, submitted or adopted something on the trajectory `j`. Edits are what tell of marks:
 * a bare claim also gets marks, copied from the person's answers on another run of the goal.
 */
export const isLabelled = sql`EXISTS (
  SELECT 1 FROM "Task" t WHERE t."trajectoryId" = j.id AND (
    EXISTS (SELECT 1 FROM "Revision" WHERE "taskId" = t.id) OR
    EXISTS (SELECT 1 FROM "Pass" p JOIN "AppliedEdit" e ON e."passId" = p.id WHERE p."taskId" = t.id)))`;

/** The signal record `r` has been adopted as gold. */
export const isAdopted = sql`EXISTS (
  SELECT 1 FROM "Task" t JOIN "Revision" v ON v."taskId" = t.id JOIN "Signal" s ON s.id = r."signalId"
  WHERE t."trajectoryId" = r."trajectoryId" AND v.provenance -> 'adoptedFrom' ->> 'name' = s.name)`;
