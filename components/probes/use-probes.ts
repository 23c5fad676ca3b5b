import { useEffect, useState } from "react";
import { api } from "@/lib/client/api";
import type { ProbeEvidence } from "@/lib/domain/cells/cell";
import type { ProbeQuestion } from "@/lib/domain/probes/probe";
import { questionKey } from "@/lib/domain/probes/terms";

interface Asked {
  probes: ProbeEvidence[];
  /** Unknown until the server has said. */
  left?: number;
}

/** The list and an answer may arrive in either order. */
function merged(old: Asked, probes: ProbeEvidence[], left: number): Asked {
  const byQuestion = new Map([...old.probes, ...probes].map((probe) => [questionKey(probe), probe]));
  return { probes: [...byQuestion.values()], left: Math.min(left, old.left ?? left) };
}

export function useProbes(id: string): Asked & { ask(question: ProbeQuestion): Promise<void> } {
  const [asked, setAsked] = useState<Asked>({ probes: [] });
  useEffect(() => {
    // Without the list, asking again gives the same answers.
    api("GET /passes/{id}/probes", { id }).then(
      ({ probes, left }) => setAsked((old) => merged(old, probes, left)),
      () => {},
    );
  }, [id]);
  return {
    ...asked,
    async ask(question) {
      const { probe, left } = await api("POST /passes/{id}/probes", { id, ...question });
      setAsked((old) => merged(old, [probe], left));
    },
  };
}
