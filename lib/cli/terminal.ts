let shown = "";

export function clearProgress(): void {
  if (shown && process.stderr.isTTY) process.stderr.write("\r\x1b[K");
  shown = "";
}

/** A line on standard error. File names and causes quote the input, which must not be able to drive the terminal. */
export function say(text: string): void {
  clearProgress();
  console.error(text.replace(/\p{Cc}/gu, "\ufffd"));
}

/** One line that is rewritten; in a log, a line for each tenth. */
export function showProgress(label: string, fraction: number): void {
  const { isTTY } = process.stderr;
  const line = `${label} ${isTTY ? Math.floor(fraction * 100) : Math.floor(fraction * 10) * 10}%`;
  if (line !== shown) process.stderr.write(isTTY ? `\r\x1b[K${line}` : `${line}\n`);
  shown = line;
}
