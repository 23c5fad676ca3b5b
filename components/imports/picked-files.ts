/** A chosen file, with its path from the top of what was chosen. */
export interface Picked {
  path: string;
  file: File;
}

const isHidden = (name: string): boolean => name.startsWith(".");

export function fromInput(files: FileList): Picked[] {
  return [...files]
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !path.split("/").slice(1).some(isHidden));
}

async function* walk(entry: FileSystemEntry): AsyncGenerator<Picked> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return yield { path: entry.fullPath.slice(1), file };
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  // A reader gives a folder's entries a hundred at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (entries.length === 0) return;
    for (const child of entries) if (!isHidden(child.name)) yield* walk(child);
  }
}

/** Call it during the drop event, after which the browser empties the transfer. */
export async function fromDrop({ items }: DataTransfer): Promise<Picked[]> {
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const picked: Picked[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) for await (const found of walk(entry)) picked.push(found);
    else if (file) picked.push({ path: file.name, file });
  }
  return picked;
}
