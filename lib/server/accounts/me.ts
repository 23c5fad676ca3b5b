import { db } from "../db/client";
import type { Handler } from "../http/handler";
import { projectsOf } from "../projects/list-projects";

export const getMe: Handler<"GET /me"> = async (actor) => ({ ...actor, projects: await projectsOf(actor) });

export const renameMe: Handler<"PATCH /me"> = async (actor, { name }) => {
  await db().user.update({ where: { id: actor.id }, data: { name } });
};
