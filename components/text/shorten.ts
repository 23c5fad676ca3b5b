const CLIP_CHARS = 1600;
const CLIP_LINES = 16;

export function formatSize(chars: number): string {
  return chars < 1000
    ? `${chars} B`
    : chars < 1e6
      ? `${Math.round(chars / 1e3)} KB`
      : `${(chars / 1e6).toFixed(1)} MB`;
}

// One long line, or lines wrapped as mail and PEM files wrap them.
const ENCODED =
  /data:([\w.+/-]{1,80});base64,[\w+/=-]*|(?<![\w+/-])[\w+/-]{60}[\w+/-]*(?:(?:\r?\n[\w+/-]{60,76}(?![\w+/-])){1,20000}(?:\r?\n[\w+/-]{1,59}(?==|$))?)?={0,2}/gm;

function looksEncoded(run: string): boolean {
  return (
    run.length >= 200 &&
    /[a-z]/.test(run) &&
    /[A-Z]/.test(run) &&
    /\d/.test(run) &&
    !/[a-z_/-]{24}/.test(run.slice(0, 200))
  );
}

export function hideBase64(text: string): string {
  return text.replace(ENCODED, (run, type?: string) =>
    type || looksEncoded(run) ? `[${type ?? "base64"} data, ${formatSize(run.length)}]` : run,
  );
}

/** The start of a long text. A text only a little over the limit is kept whole, to save a key press. */
export function clip(text: string, room = 1): string {
  const head = (scale: number): string =>
    text
      .slice(0, CLIP_CHARS * scale)
      .split("\n", CLIP_LINES * scale)
      .join("\n");
  return head(room * 1.5).length === text.length ? text : head(room);
}
