import type { payContracts } from "@/lib/contracts/pay";
import type { Handlers } from "../http/handler";
import { closePeriod } from "./close-period";
import { exportPeriod } from "./export-period";
import { getPayroll } from "./get-payroll";
import { getOwnStatement, getStatement } from "./get-statement";
import { priceLines } from "./price-lines";
import { getRates, setRates } from "./rates";

export const payRoutes: Handlers<typeof payContracts> = {
  "GET /projects/{slug}/pay": getOwnStatement,
  "GET /projects/{slug}/payroll": getPayroll,
  "GET /projects/{slug}/payroll/people/{userId}": getStatement,
  "GET /projects/{slug}/payroll/rates": getRates,
  "PUT /projects/{slug}/payroll/rates": setRates,
  "POST /projects/{slug}/payroll/unpriced": priceLines,
  "POST /projects/{slug}/payroll/periods": closePeriod,
  "GET /projects/{slug}/payroll/periods/{number}/export": exportPeriod,
};
