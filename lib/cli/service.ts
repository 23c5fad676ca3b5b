import { type Command, InvalidArgumentError, Option } from "commander";
import { dataOption } from "./data";

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535)
    throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(text);
}

/** The options that a server and a worker share. */
export const withServiceOptions = (command: Command): Command =>
  command
    .addOption(
      new Option("--host <address>", "the address to listen on").env("GOLDSTEP_HOST").default("127.0.0.1"),
    )
    .addOption(dataOption());

const SIGNALS = ["SIGINT", "SIGTERM"];
/** npm and the terminal each pass on the same Ctrl+C. */
const ECHO_MS = 1000;

/** Stops it cleanly on SIGTERM or Ctrl+C, also one that comes while it starts. A second one ends it at once. */
export function stopOnSignal(starting: Promise<{ stop(): Promise<void> }>): void {
  let firstAt: number | undefined;
  const signalled = new Promise<void>((resolve) => {
    for (const signal of SIGNALS)
      process.on(signal, () =>
        Date.now() - (firstAt ??= Date.now()) > ECHO_MS ? process.exit(1) : resolve(),
      );
  });
  void Promise.all([starting, signalled]).then(
    ([{ stop }]) => stop().finally(() => process.exit()),
    // Whoever waits for the start reports its failure.
    () => {},
  );
}
