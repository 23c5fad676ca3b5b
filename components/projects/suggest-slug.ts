/** A free slug for a project of this name. */
export function suggestSlug(name: string, taken: string[]): string {
  if (!name.trim()) return "";
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const base =
    plain
      .slice(0, 56)
      .match(/[a-z0-9]+/g)
      ?.join("-") ?? "project";
  let slug = base;
  for (let count = 2; slug === "new" || taken.includes(slug); count++) slug = `${base}-${count}`;
  return slug;
}
