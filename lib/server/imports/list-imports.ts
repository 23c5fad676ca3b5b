import { importerGroups } from "@/lib/formats/importers/registry";
import { requireProject } from "../auth/access";
import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { runtime } from "../runtime/current";
import { toImportView } from "./record";

export const listImports: Handler<"GET /projects/{slug}/imports"> = async (actor, { slug, limit }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const rows = await db().import.findMany({
    where: { projectId: project.id, status: { not: "discarded" } },
    omit: { preview: true },
    orderBy: { createdAt: "desc" },
    take: limit,
  });
  return {
    imports: rows.map(toImportView),
    formats: Object.entries(importerGroups).flatMap(([group, members]) =>
      members.map(({ id, title }) => ({ id, title, group })),
    ),
    uploadBytes: runtime().config.limits.uploadBytes,
  };
};
