import { clip, FormatError } from "../errors";

/** An object's key is literal text: nothing in it is an escape or a query. */
export function s3Object(address: string): { bucket: string; key: string } | undefined {
  const [, bucket, key = ""] = /^s3:\/\/([a-z\d][\w.-]{1,254})(?:\/(.*))?$/is.exec(address) ?? [];
  return bucket ? { bucket, key } : undefined;
}

export function webAddress(address: string, base?: string): URL | undefined {
  const url = URL.parse(address, base);
  return url && /^https?:$/.test(url.protocol) ? url : undefined;
}

/** What the list is compared with: the host or bucket, and the path in it. */
export function placeOf(address: string): { root: string; path: string } | undefined {
  const object = s3Object(address);
  if (object) return { root: `s3://${object.bucket}`, path: `/${object.key}` };
  const url = webAddress(address);
  return url && { root: url.origin, path: url.pathname };
}

// Some stores decode a path before they resolve it, so an encoded step upwards counts too.
const climbs = (path: string): boolean => /(\/|\\|%2f|%5c)(\.|%2e){2}($|\/|\\|;|%2f|%5c)/i.test(path);

/** An entry of the allow-list as it is stored: an origin or a bucket, and any path, with no slash at the end. */
export function parseSource(given: string): string {
  const text = given.trim();
  const place = placeOf(text);
  if (!place || climbs(place.path))
    throw new FormatError(
      "Give an address such as https://images.example.com, https://storage.example.com/my-bucket or s3://my-bucket.",
    );
  if (/[?#*]/.test(text) || /^[^/]*\/\/[^/]*@/.test(text))
    throw new FormatError(
      `Give only the start of the addresses, such as ${clip(place.root.replace("*.", "images."))}: no query, password or wildcard.`,
    );
  let { path } = place;
  while (path.endsWith("/")) path = path.slice(0, -1);
  return place.root + path;
}

/** A source covers whole folders: /runs allows /runs/1.png, and not /runs-private/1.png. */
export function isAllowed(address: string, sources: string[]): boolean {
  const place = placeOf(address);
  if (!place || climbs(place.path)) return false;
  return sources.some((source) => `${place.root}${place.path}/`.startsWith(`${source}/`));
}
