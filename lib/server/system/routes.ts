import { openApiDocument } from "@/lib/contracts/openapi";
import type { systemContracts } from "@/lib/contracts/system";
import { trajectoryJsonSchema } from "@/lib/formats/json-schema";
import { db } from "../db/client";
import type { Handlers } from "../http/handler";
import { runtime } from "../runtime/current";

/** Drawn up once: it is large, anyone may ask for it, and saves wait while it is. */
let described: string | undefined;

export const systemRoutes: Handlers<typeof systemContracts> = {
  async "GET /health"() {
    runtime().stopping.throwIfAborted();
    await db().$queryRaw`SELECT 1`;
    return { status: "ok" };
  },
  "GET /openapi.json": async () =>
    new Response((described ??= JSON.stringify(openApiDocument())), {
      headers: { "content-type": "application/json" },
    }),
  "GET /trajectory.schema.json": async () => Response.json(trajectoryJsonSchema),
};
