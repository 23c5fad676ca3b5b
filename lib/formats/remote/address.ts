export const isAddress = (reference: string): boolean => /^[a-z][a-z\d+.-]{1,30}:\/\//i.test(reference);

/** An address fit to show and to keep: without its query and password, where signatures live. */
export const withoutSecrets = (address: string): string =>
  address.replace(/^([^/]*\/\/)[^/]*@/, "$1").replace(/[?#].*/s, "");
