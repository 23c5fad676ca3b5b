/** "Orchestrator (-> WebSurfer)" is the orchestrator speaking. */
export const agentOf = (speaker: string): string => speaker.split(" (", 1)[0] || speaker;

/** Who took a step that names nobody. */
export const UNNAMED_AGENT = "assistant";

/** In the order in which they first act. */
export function agentsOf(steps: { agent?: string }[]): string[] {
  return [...new Set(steps.map(({ agent }) => (agent?.trim() ? agentOf(agent.trim()) : UNNAMED_AGENT)))];
}
