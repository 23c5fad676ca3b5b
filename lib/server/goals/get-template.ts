import { GOAL_TABLE_ROWS } from "@/lib/contracts/goals";
import { type TemplateRow, writeGoalTemplate } from "@/lib/formats/tables/goal-table";
import { requireProject } from "../auth/access";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { withheldTaskIds } from "../visibility/rule";
import { inProject } from "../workflow/queue-sql";

export const getGoalTemplate: Handler<"GET /projects/{slug}/goal-table"> = async (actor, { slug }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const withheld = await withheldTaskIds(db(), actor, project.id);
  // A file's name can give the outcome away, so it is shown only where nothing else says what the run is.
  const rows = await db().$queryRaw<TemplateRow[]>`
    SELECT run, file, text FROM (
      SELECT DISTINCT ON (g.id) t.seq, j."externalId" AS run, g.text,
        CASE WHEN g.text = '' THEN j."sourceFile" ELSE '' END AS file
      FROM "Task" t JOIN "Trajectory" j ON j.id = t."trajectoryId" JOIN "GoalVersion" g ON g.id = t."goalVersionId"
      WHERE ${inProject(project.id)} AND t.state NOT IN ('approved', 'archived')
        AND (g.text = '' OR NOT g.frozen) AND t.id <> ALL(${withheld}::text[])
      ORDER BY g.id, t.seq) lacking
    ORDER BY seq LIMIT ${GOAL_TABLE_ROWS}`;
  return new Response(writeGoalTemplate(rows), {
    headers: {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="${project.slug}-goals.csv"`,
    },
  });
};
