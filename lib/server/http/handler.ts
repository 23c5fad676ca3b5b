import type { z } from "zod";
import type { Contract, PathParams } from "@/lib/contracts/contract";
import type { Contracts, RouteKey } from "@/lib/contracts/routes";
import type { Actor } from "../auth/actor";

type Parsed<C> = C extends { input: infer Schema extends z.ZodType } ? z.output<Schema> : unknown;

/** A route's path parameters and its parsed query or body, as one object. */
export type Input<Key extends RouteKey> = PathParams<Key> & Parsed<Contracts[Key]>;

export type Output<Key extends RouteKey> = Contracts[Key] extends { output: infer Schema extends z.ZodType }
  ? z.output<Schema>
  : void;

export type Handler<Key extends RouteKey> = (
  actor: Contracts[Key] extends { public: true } ? Actor | null : Actor,
  input: Input<Key>,
  request: Request,
) => Promise<Output<Key> | Response>;

/** A use case for every route of a group of contracts. */
export type Handlers<Group extends Record<string, Contract>> = {
  [Key in keyof Group & RouteKey]: Handler<Key>;
};
