/** A request that would fail again. It is answered with 422, so Goldstep shows the message and does not retry. */
export class Refusal extends Error {}
