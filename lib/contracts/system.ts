import { z } from "zod";
import type { ContractGroup } from "./contract";

export const systemContracts = {
  "GET /health": {
    summary: "Answers 200 once the server is ready",
    public: true,
    output: z.object({ status: z.literal("ok") }),
  },
  "GET /openapi.json": { summary: "This API as OpenAPI 3.1", public: true, produces: ["application/json"] },
  "GET /trajectory.schema.json": {
    summary: "The JSON Schema of Trajectory JSON",
    public: true,
    produces: ["application/json"],
  },
} satisfies ContractGroup;
