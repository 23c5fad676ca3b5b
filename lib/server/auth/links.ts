import { originOf } from "../http/origin";
import { Problem } from "../http/problem";
import { hashSecret } from "./secrets";

export function daysFromNow(days: number): Date {
  return new Date(Date.now() + days * 24 * 3_600_000);
}

/** Matches the row of a one-time link that has not expired. */
export function liveLink(code: string): { hash: string; expiresAt: { gt: Date } } {
  return { hash: hashSecret(code), expiresAt: { gt: new Date() } };
}

export function deadLink(advice: string): Problem {
  return new Problem(404, "not-found", `This link was used, has expired or was withdrawn. ${advice}`);
}

export function describeLink(
  request: Request,
  page: "invite" | "reset",
  code: string,
  expiresAt: Date,
): { code: string; url: string; expiresAt: string } {
  return { code, url: `${originOf(request)}/${page}/${code}`, expiresAt: expiresAt.toISOString() };
}
