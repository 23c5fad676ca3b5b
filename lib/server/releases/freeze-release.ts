import { splitSizes } from "@/lib/domain/releases/splits";
import type { Frozen } from "@/lib/formats/release/facts";
import { requireProject } from "../auth/access";
import { db, json, lockName, transaction } from "../db/client";
import { recordEvent } from "../events/record";
import { showSelection } from "../exports/selection";
import type { Handler } from "../http/handler";
import { conflict } from "../http/problem";
import { enqueue } from "../jobs/job";
import { blindToRelease } from "./access";
import { releaseJob } from "./jobs";
import { planRelease } from "./plan-release";
import { NO_FILES, toReleaseView } from "./record";

export const freezeRelease: Handler<"POST /projects/{slug}/releases"> = async (actor, input) => {
  const { slug, name, shares, names } = input;
  const filter = Object.fromEntries(Object.entries(input.filter).filter(([, value]) => value.trim()));
  const project = await requireProject(db(), actor, slug, "lead");
  await showSelection(actor, project, filter, true);
  const row = await transaction(async (tx) => {
    const projectId = project.id;
    await lockName(tx, `release:${projectId}`);
    if (await tx.release.count({ where: { projectId, name } }))
      throw conflict(`There is a release named "${name}" already.`);

    const { members, withheld } = await planRelease(tx, actor, project, filter, shares);
    if (withheld > 0) throw blindToRelease();
    if (members.length === 0) {
      const filtered = Object.keys(filter).length > 0;
      throw conflict(
        filtered ? "No gold matches this filter." : "There is no gold to release yet.",
        "no-gold",
      );
    }

    const { workflow, settings } = project;
    const frozen: Frozen = {
      filter,
      shares,
      names,
      sizes: splitSizes(members),
      project: { name: project.name, workflow, settings, demo: project.demoOf !== null },
      awaitingRuling: await tx.task.count({
        where: {
          onlyFor: null,
          projectId,
          state: "adjudication",
          finding: { path: ["adjudicate"], equals: true },
        },
      }),
    };
    const release = await tx.release.create({
      data: {
        projectId,
        name,
        userId: actor.id,
        status: "building",
        options: json(frozen),
        summary: { attempts: 0 },
        files: json(NO_FILES),
        createdAt: new Date(),
      },
    });
    const column = (key: "taskId" | "revisionId" | "split"): string[] => members.map((member) => member[key]);
    await tx.$executeRaw`
      INSERT INTO "ReleaseTask" ("releaseId", "taskId", "revisionId", split)
      SELECT ${release.id}, * FROM unnest(${column("taskId")}::text[], ${column("revisionId")}::text[], ${column("split")}::text[])`;
    const data = { releaseId: release.id, name, tasks: members.length };
    await recordEvent(tx, { type: "release-frozen", actorId: actor.id, projectId, data });
    return release;
  });
  await enqueue(releaseJob, { id: row.id });
  return toReleaseView(row, slug);
};
