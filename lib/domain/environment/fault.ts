// Anyone may read a message, so it holds nothing that the environment said, and not its address or key.

const TEST_IT = "Whoever keeps it can test it with “goldstep env check”.";

/** What the environment did, and what to do about it. */
const WORDS = {
  down: ["could not be reached", "Try again later, or ask an admin whether it is running."],
  busy: ["is too busy to answer", "Try again later. An admin can lower its number of calls at once."],
  key: ["did not accept its key", "An admin can enter another."],
  "key-unreadable": [
    "has a key that cannot be read, as GOLDSTEP_SECRET_KEY has changed",
    "An admin can enter it again.",
  ],
  address: ["does not offer this at its address", "An admin can correct the address."],
  removed: ["was removed", "A lead can choose another in the project's settings."],
  slow: ["did not answer in time", "Try again. An admin can allow it longer."],
  refused: ["refused this request", "It may be unable to restore this run. Tell whoever keeps it."],
  failed: ["failed with an error of its own", "Try again, or tell whoever keeps it."],
  nonsense: ["sent a reply that does not follow the protocol", TEST_IT],
  "too-large": [
    "sent a reply that is too large",
    "Whoever keeps it can shorten its replies or shrink its screenshots.",
  ],
  inconsistent: ["did not restore the same state each time", TEST_IT],
} as const;

export type FaultCause = keyof typeof WORDS;

const LASTING: FaultCause[] = ["down", "busy", "key", "key-unreadable", "address", "removed"];

export const describeFault = (cause: FaultCause): string => `The environment ${WORDS[cause].join(". ")}`;

export class EnvironmentFault extends Error {
  override name = "EnvironmentFault";
  /** Whether any other call would fare the same for now. Otherwise it is about this call or this run. */
  readonly lasting: boolean;

  /** `detail` may quote the environment, and so a run's metadata: it is for leads and admins, never for a blind pass. */
  constructor(
    override readonly cause: FaultCause,
    readonly detail = "",
  ) {
    super(describeFault(cause));
    this.lasting = LASTING.includes(cause);
  }

  /** The message with the detail, for a lead. */
  get explanation(): string {
    const [what, advice] = WORDS[this.cause];
    const detail = this.detail.replace(/[^.!?]$/u, "$&.");
    return [`The environment ${what}.`, detail, advice].filter(Boolean).join(" ");
  }

  /** The cause with its detail and no advice, for whoever would be the one to ask. */
  get diagnosis(): string {
    return `It ${WORDS[this.cause][0]}. ${this.detail}`.trim();
  }
}
