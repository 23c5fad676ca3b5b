"use client";

import { createContext, useContext } from "react";
import type { ApiOutput } from "@/lib/client/api";

export type Project = ApiOutput<"GET /projects/{slug}">;

export const ProjectContext = createContext<Project | null>(null);

/** The project in the address, loaded before any of its tabs renders. */
export function useProject(): Project {
  const project = useContext(ProjectContext);
  if (!project) throw new Error("useProject works only inside a project's pages.");
  return project;
}
