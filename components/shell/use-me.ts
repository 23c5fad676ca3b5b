"use client";

import { createContext, useContext } from "react";
import type { ApiOutput } from "@/lib/client/api";

export type Me = ApiOutput<"GET /me">;

export const MeContext = createContext<Me | null>(null);

/** The signed-in person. The shell has loaded them before any page inside it renders. */
export function useMe(): Me {
  const me = useContext(MeContext);
  if (!me) throw new Error("useMe works only inside the shell.");
  return me;
}
