const END_BYTES = 22;

function zip64End(entries: number, directoryBytes: number, directoryStart: number): Buffer {
  const end = Buffer.alloc(76);
  end.writeUInt32LE(0x06064b50, 0);
  end.writeBigUInt64LE(BigInt(44), 4);
  end.writeUInt16LE(45, 12);
  end.writeUInt16LE(45, 14);
  [entries, entries, directoryBytes, directoryStart].forEach((value, index) =>
    end.writeBigUInt64LE(BigInt(value), 24 + 8 * index),
  );
  end.writeUInt32LE(0x07064b50, 56);
  end.writeBigUInt64LE(BigInt(directoryStart + directoryBytes), 64);
  end.writeUInt32LE(1, 72);
  return end;
}

/**
 * client-zip writes the Zip64 ending only past 4 GB, so a smaller zip of over 65,535 files would hide the
 * rest from readers that trust its count. This adds that ending before the last chunk, which is the plain one.
 */
export async function* withFullCount(
  zip: AsyncIterable<Uint8Array>,
  entries: () => number,
): AsyncGenerator<Uint8Array> {
  let last: Uint8Array | undefined;
  for await (const chunk of zip) {
    if (last) yield last;
    last = chunk;
  }
  if (last?.length !== END_BYTES) throw new Error("The zip did not end as expected.");
  const end = Buffer.from(last);
  const directoryStart = end.readUInt32LE(16);
  if (entries() > 0xffff && directoryStart < 0xffffffff)
    yield zip64End(entries(), end.readUInt32LE(12), directoryStart);
  yield end;
}
