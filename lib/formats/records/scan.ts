export const NEWLINE = 0x0a;
const QUOTE = 0x22;
export const COMMA = 0x2c;
export const OPEN_LIST = 0x5b;
export const CLOSE_LIST = 0x5d;
export const OPEN_OBJECT = 0x7b;
export const CLOSE_OBJECT = 0x7d;
const COLON = 0x3a;
const BACKSLASH = 0x5c;

export const isBlank = (byte: number | undefined): boolean =>
  byte === 0x20 || byte === NEWLINE || byte === 0x0d || byte === 0x09;

/** Finds where one JSON value ends, chunk by chunk, without parsing it. Offsets count from the value's start. */
export class Scan {
  length = 0;
  newlines = 0;
  tooDeep = false;
  /** The first later line that could open a record: where to go on if this value turns out to be cut off. */
  restart?: { offset: number; newlines: number };
  #depth = 0;
  #inString = false;
  #escaped = false;
  #last = 0;
  #atLineStart = false;

  constructor(
    private readonly maxDepth: number,
    private readonly inList: boolean,
  ) {}

  /** Goes on from `bytes[start + length]`. */
  advance(bytes: Buffer, start: number): "whole" | "cut" | "more" {
    let at = start + this.length;
    const stop = <T>(verdict: T): T => ((this.length = at - start), verdict);

    while (at < bytes.length) {
      if (this.#inString) {
        at = this.#skipText(bytes, at);
        if (at === bytes.length) break;
        if (bytes[at] === NEWLINE) return stop("cut");
        this.#inString = false;
        at++;
        continue;
      }
      const byte = bytes[at] ?? 0;
      const opens = byte === OPEN_OBJECT || byte === OPEN_LIST;
      if (this.#depth === 0 && at > start) {
        // Not an object or a list: it runs to the end of its line or its place in the list.
        if (byte === NEWLINE || (this.inList && (byte === COMMA || byte === CLOSE_LIST)))
          return stop("whole");
      }
      if (opens && this.#atLineStart) {
        this.restart ??= { offset: at - start, newlines: this.newlines };
        const expected = this.#last === COMMA || this.#last === COLON || this.#last === OPEN_LIST;
        if (!expected || this.tooDeep) return stop("cut");
      }
      const nests = this.#depth > 0 || at === start;
      at++;
      this.#atLineStart = byte === NEWLINE;
      if (byte === NEWLINE) this.newlines++;
      if (isBlank(byte)) continue;
      this.#last = byte;
      if (byte === QUOTE) this.#inString = true;
      else if (opens && nests) this.tooDeep = ++this.#depth > this.maxDepth || this.tooDeep;
      else if ((byte === CLOSE_OBJECT || byte === CLOSE_LIST) && this.#depth > 0 && --this.#depth === 0) {
        return stop("whole");
      }
    }
    return stop("more");
  }

  /** Whether the value is complete if the file ends here. */
  get closed(): boolean {
    return this.#depth === 0 && !this.#inString;
  }

  #skipText(bytes: Buffer, from: number): number {
    const end = bytes.length;
    let escaped = this.#escaped;
    let at = from;
    for (; at < end; at++) {
      const byte = bytes[at];
      if (byte === NEWLINE) break;
      if (escaped) escaped = false;
      else if (byte === QUOTE) break;
      else if (byte === BACKSLASH) escaped = true;
    }
    this.#escaped = escaped;
    return at;
  }
}
