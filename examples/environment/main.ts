import { parseArgs } from "node:util";
import { startEnvironment } from "./server";

try {
  const { port } = parseArgs({ options: { port: { type: "string", default: "4100" } } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65_535) throw new Error("--port takes a number up to 65535.");
  const { url, close } = await startEnvironment({ port: Number(port) });
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, close);
  console.log(`The demo environment is at ${url}. Ctrl+C stops it.

In Goldstep, add that address under Admin → Environments, and choose it in the demo project's settings.
To test it: npx goldstep env check ${url} examples/demo/runs`);
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  console.error(
    code === "EADDRINUSE" ? "That port is in use. Try: npm run demo:env -- --port 4101" : message,
  );
  process.exitCode = 1;
}
