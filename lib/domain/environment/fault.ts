// Anyone may read a message, so it holds nothing that the environment said, and not its address or key.

const CAUSES = {
  down: [true, "could not be reached. Try again later, or ask an admin whether it is running."],
  busy: [true, "is too busy to answer. Try again later. An admin can lower its number of calls at once."],
  key: [true, "did not accept its key. An admin can enter another."],
  "key-unreadable": [
    true,
    "has a key that cannot be read, as GOLDSTEP_SECRET_KEY has changed. An admin can enter it again.",
  ],
  address: [true, "does not offer this at its address. An admin can correct the address."],
  removed: [true, "was removed. A lead can choose another in the project's settings."],
  slow: [false, "did not answer in time. Try again. An admin can allow it longer."],
  refused: [
    false,
    "cannot do this for this run. It may be unable to restore the run: tell whoever keeps it.",
  ],
  failed: [false, "failed with an error of its own. Try again, or tell whoever keeps it."],
  nonsense: [
    false,
    "sent a reply that does not follow the protocol. Whoever keeps it can test it with goldstep env check.",
  ],
  "too-large": [
    false,
    "sent a reply that is too large. Whoever keeps it can send fewer or smaller screenshots.",
  ],
  inconsistent: [
    false,
    "did not restore the same state each time. Whoever keeps it can test it with goldstep env check.",
  ],
} as const;

export type FaultCause = keyof typeof CAUSES;

export const describeFault = (cause: FaultCause): string => `The environment ${CAUSES[cause][1]}`;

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
    this.lasting = CAUSES[cause][0];
  }
}
