import type { EnvironmentChoice } from "@/lib/contracts/environments";
import { requireProject } from "../auth/access";
import { db, transaction } from "../db/client";
import type { Environment } from "../db/generated/client";
import { recordEvent } from "../events/record";
import type { Handler } from "../http/handler";
import { lockEnvironments, pageOfEnvironments, requireEnvironment } from "./manage";
import { checksOf, environmentOf } from "./stored";

const toChoice = ({ id, name, checks }: Environment): EnvironmentChoice => ({
  id,
  name,
  checks: checksOf({ checks }),
});

export const listChoices: Handler<"GET /projects/{slug}/environments"> = async (
  actor,
  { slug, ...input },
) => {
  await requireProject(db(), actor, slug, "lead");
  const { page, next } = await pageOfEnvironments(input);
  return { environments: page.map(toChoice), next };
};

export const getChosen: Handler<"GET /projects/{slug}/environment"> = async (actor, { slug }) => {
  const project = await requireProject(db(), actor, slug, "lead");
  const environment = await environmentOf(db(), project.id);
  return { environment: environment && toChoice(environment) };
};

export const chooseEnvironment: Handler<"PUT /projects/{slug}/environment"> = (actor, { slug, id }) =>
  transaction(async (tx) => {
    const { id: projectId } = await requireProject(tx, actor, slug, "lead");
    await lockEnvironments(tx);
    const environment = id === null ? null : await requireEnvironment(tx, id);
    await tx.project.update({ where: { id: projectId }, data: { environmentId: id } });
    const data = { name: environment?.name };
    await recordEvent(tx, { type: "environment.chosen", actorId: actor.id, projectId, data });
    return { environment: environment && toChoice(environment) };
  });
