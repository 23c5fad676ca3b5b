import type { demoContracts } from "@/lib/contracts/demo";
import type { Handlers } from "../http/handler";
import { openDemo } from "./open-demo";

export const demoRoutes: Handlers<typeof demoContracts> = { "POST /demo": openDemo };
