import { readFile } from "node:fs/promises";
import path from "node:path";
import { type Command, Option } from "commander";
import { api, ApiError } from "@/lib/client/api";
import { originOf } from "@/lib/client/origin";
import { DEFAULT_DATA } from "./data";
import { readLogins } from "./logins";

export interface ServerOptions {
  url?: string;
  token?: string;
  data: string;
}

export interface ConnectionOptions extends ServerOptions {
  project: string;
}

export interface Connection {
  origin: string;
  token: string;
  /** The token is one that `goldstep login` kept. */
  kept?: true;
}

export const withConnectionOptions = (command: Command): Command =>
  withServerOptions(
    command.requiredOption("--project <slug>", "the project, as in its address: /projects/SLUG"),
  );

/** Under a heading of their own, so that a command's own options come first in its help. */
export function withServerOptions(command: Command): Command {
  return command
    .optionsGroup("Finding the server:")
    .addOption(
      new Option("--url <address>", "the server, if not the one on this machine").env("GOLDSTEP_URL"),
    )
    .addOption(
      new Option("--token <token>", "an API token, in place of the one that login kept").env(
        "GOLDSTEP_TOKEN",
      ),
    )
    .addOption(
      new Option("--data <folder>", "the local server's data, which holds its address and admin token")
        .env("GOLDSTEP_DATA")
        .default(DEFAULT_DATA),
    )
    .optionsGroup("Options:");
}

export const isLoopback = (origin: string): boolean =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(origin).hostname);

export async function findServer({ url, token, data }: ServerOptions): Promise<Connection> {
  const left = (name: string): Promise<string> =>
    readFile(path.resolve(data, name), "utf8").then(
      (text) => text.trim(),
      () => "",
    );
  const local = await left("url");
  const origin = originOf(url || local || "http://127.0.0.1:3000");
  if (token) return { origin, token: token.trim() };

  const isHere = isLoopback(origin) || origin === local;
  const adminToken = isHere && (await left("admin-token"));
  if (adminToken) return { origin, token: adminToken };

  // A kept token goes only to its own server, which is also the default where nothing names one.
  const named = url || local || data !== DEFAULT_DATA;
  const login = (await readLogins()).find((each) => !named || each.origin === origin);
  if (login) return { origin: login.origin, token: login.token, kept: true };
  if (!isHere)
    throw new Error(
      `${origin} needs a token. Run \`goldstep login ${origin}\`, or give one with --token or GOLDSTEP_TOKEN.`,
    );
  throw new Error(
    `There is no readable admin token in ${path.resolve(data)}. Start a server with \`goldstep serve\`, name its data folder with --data, run \`goldstep login\`, or give --token.`,
  );
}

/** Whether fetch failed for want of a connection. */
export const isNetworkError = (error: unknown): error is TypeError & { cause: Error } =>
  error instanceof TypeError && error.cause instanceof Error;

export function explain(error: unknown, { origin, kept }: Omit<Connection, "token">): unknown {
  if (isNetworkError(error)) {
    return "code" in error.cause && error.cause.code === "ECONNREFUSED"
      ? new Error(
          `No server answers at ${origin}. Start one with \`goldstep serve\`, or name another with --url.`,
        )
      : new Error(`The connection to ${origin} failed: ${error.cause.message}`);
  }
  if (!(error instanceof ApiError)) return error;
  const { status, code, detail } = error.problem;
  if (code === "unexpected") return new Error(`${detail} Is Goldstep running at ${origin}?`);
  if (status === 401 && kept)
    return new Error(
      `${origin} refused the token that was kept for it. Run \`goldstep login ${origin}\` again.`,
    );
  if (status === 401)
    return new Error(
      `${origin} refused the token. Check --token or GOLDSTEP_TOKEN, or that --data is this server's folder.`,
    );
  return error;
}

const LISTED_PROJECTS = 10;

/** A 404 may be about the project or about something in it. */
async function requireProject(server: Connection, project: string): Promise<void> {
  const slugs = (await api("GET /projects", {}, server)).projects.map(({ slug }) => slug);
  if (slugs.includes(project)) return;
  const more = slugs.length > LISTED_PROJECTS ? ` and ${slugs.length - LISTED_PROJECTS} more` : "";
  const yours =
    slugs.length > 0
      ? `Yours: ${slugs.slice(0, LISTED_PROJECTS).join(", ")}${more}.`
      : `An admin makes one at ${server.origin}/projects/new.`;
  throw new Error(
    `There is no project "${project}" at ${server.origin}, or you are not a member of it. ${yours}`,
  );
}

/** Runs a command against the server, and words its failures for someone at a terminal. */
export async function connected(
  options: ServerOptions & { project?: string },
  work: (server: Connection) => Promise<void>,
): Promise<void> {
  const server = await findServer(options);
  try {
    await work(server);
  } catch (error) {
    if (options.project !== undefined && error instanceof ApiError && error.code === "not-found")
      await requireProject(server, options.project);
    throw explain(error, server);
  }
}
