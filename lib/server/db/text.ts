/** PostgreSQL refuses U+0000 and lone surrogates. Trajectories keep theirs by being stored as JSON text. */
export function storable(text: string): string {
  return text.toWellFormed().replaceAll("\0", "\uFFFD");
}
