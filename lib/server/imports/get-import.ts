import type { Handler } from "../http/handler";
import { requireImport, toImportView } from "./record";

export const getImport: Handler<"GET /imports/{id}"> = async (actor, { id }) =>
  toImportView(await requireImport(actor, id));
