import { rolesIn } from "../auth/access";
import type { Actor } from "../auth/actor";
import { db } from "../db/client";
import type { Output } from "../http/handler";

export async function projectsOf(actor: Actor): Promise<Output<"GET /projects">["projects"]> {
  const projects = await db().project.findMany({
    where: actor.admin ? {} : { id: { in: Object.keys(actor.roles) } },
    select: { id: true, slug: true, name: true, demoOf: true },
  });
  return projects
    .map(({ id, slug, name, demoOf }) => ({
      slug,
      name,
      roles: rolesIn(actor, id),
      demo: demoOf !== null || undefined,
    }))
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}
