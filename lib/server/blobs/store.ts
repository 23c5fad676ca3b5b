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
  /** Gives a blob a second key, unless that is taken. False where there is nothing to copy. */
  copy(from: string, to: string): Promise<boolean>;
  /** The names directly under a folder of keys. */
  list(folder: string): Promise<string[]>;
  remove(key: string): Promise<void>;
  removeFolder(folder: string): Promise<void>;
}

export const imageKey = (hash: string): string => `images/${hash.slice(0, 2)}/${hash}`;

const THUMBNAIL_WIDTHS = [160, 320];

/** An image's key, and those of the thumbnails that may have been made of it. */
export const imageKeys = (hash: string): string[] => [
  imageKey(hash),
  ...THUMBNAIL_WIDTHS.map((width) => `${imageKey(hash)}.${width}.webp`),
];
