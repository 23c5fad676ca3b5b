import type { Readable } from "node:stream";

export interface Entry {
  name: string;
  /** `other` is a link or a device, which is never opened. */
  kind: "file" | "folder" | "other";
}

/** A tree of files. Paths use `/` and start at its top, which is "". Only `FileTree` calls it. */
export interface Source {
  list(folder: string): Promise<Entry[]>;
  size(path: string): Promise<number>;
  open(path: string): Promise<Readable>;
  /** Where the file lies on disk, if it does. */
  locate?(path: string): string;
  close?(): Promise<void>;
}
