import { CLOSE_LIST, CLOSE_OBJECT, isBlank, NEWLINE } from "./scan";

const BYTE_ORDER_MARK = Buffer.from("\ufeff");

/** A window on a stream of bytes that knows its line and column. */
export class Cursor {
  bytes = Buffer.alloc(0);
  at = 0;
  line = 1;
  #lineStart = 0;
  #store = Buffer.alloc(0);

  constructor(private readonly chunks: AsyncIterator<Buffer>) {}

  get column(): number {
    return this.at - this.#lineStart;
  }

  /** Adds a chunk, keeping the bytes from `at` on. False at the end of the stream. */
  async more(): Promise<boolean> {
    const { done, value } = await this.chunks.next();
    if (done) return false;
    const kept = this.bytes.length - this.at;
    const needed = kept + value.length;
    if (needed > this.#store.length) this.#store = Buffer.allocUnsafe(needed * 2);
    if (
      this.at > 0 ||
      this.bytes.buffer !== this.#store.buffer ||
      this.bytes.byteOffset !== this.#store.byteOffset
    ) {
      this.bytes.copy(this.#store, 0, this.at);
    }
    value.copy(this.#store, kept);
    this.bytes = this.#store.subarray(0, needed);
    this.#lineStart -= this.at;
    this.at = 0;
    return true;
  }

  move(length: number, newlines: number): void {
    const end = this.at + length;
    if (newlines > 0) this.#lineStart = this.bytes.lastIndexOf(NEWLINE, end - 1) + 1;
    this.line += newlines;
    this.at = end;
  }

  /** Moves to the next byte that means something and returns it. */
  async skipBlanks(): Promise<number | undefined> {
    for (;;) {
      while (isBlank(this.bytes[this.at])) {
        if (this.bytes[this.at++] !== NEWLINE) continue;
        this.line++;
        this.#lineStart = this.at;
      }
      const byte = this.bytes[this.at];
      if (byte !== undefined && byte !== BYTE_ORDER_MARK[0]) return byte;
      if (this.bytes.length - this.at < BYTE_ORDER_MARK.length) {
        if (!(await this.more())) return byte;
      } else if (BYTE_ORDER_MARK.equals(this.bytes.subarray(this.at, this.at + BYTE_ORDER_MARK.length))) {
        this.at += BYTE_ORDER_MARK.length;
        this.#lineStart += BYTE_ORDER_MARK.length;
      } else return byte;
    }
  }

  /** Moves past the remains of a broken record, to the next line that is indented no further than it was. */
  async skipRemains(indent: number): Promise<void> {
    for (;;) {
      let newline;
      while ((newline = this.bytes.indexOf(NEWLINE, this.at)) < 0) {
        this.at = this.bytes.length;
        if (!(await this.more())) return;
      }
      this.at = newline;
      const byte = await this.skipBlanks();
      const closes = byte === CLOSE_OBJECT || byte === CLOSE_LIST;
      if (byte === undefined || this.column < indent || (this.column === indent && !closes)) return;
    }
  }
}
