const HERE = "https://goldstep.invalid";

/** Where a lead's link may lead: the web, mail, or a page of this site. Anything else could run a script. */
export function safeLink(href: string): string | null {
  const url = URL.canParse(href, HERE) && new URL(href, HERE);
  if (!url) return null;
  if (url.origin === HERE) return href.startsWith("/") ? href : null;
  return ["https:", "http:", "mailto:"].includes(url.protocol) ? url.href : null;
}
