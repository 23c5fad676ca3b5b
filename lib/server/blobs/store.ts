import type { Readable } from "node:stream";

/** Images and uploads. Keys are made by the server, never taken from a user. */
export interface BlobStore {
  /** A blob appears whole or not at all. */
  put(key: string, content: Buffer | Readable): Promise<void>;
  /** Null where there is none. */
  get(key: string): Promise<Buffer | null>;
  has(key: string): Promise<boolean>;
  /** Lends the blob as a local file, for readers that seek. */
  withFile<T>(key: string, use: (file: string) => Promise<T>): Promise<T>;
  remove(key: string): Promise<void>;
}

export const imageKey = (hash: string): string => `images/${hash.slice(0, 2)}/${hash}`;
