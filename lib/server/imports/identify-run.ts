import { mapImages } from "@/lib/domain/trajectory/images";
import { hashRun } from "@/lib/formats/run/content-hash";
import type { Run } from "@/lib/formats/run/finish-run";
import { missingAddress } from "@/lib/formats/run/load-image";
import { hashOf, imageReference } from "../trajectories/stored";

const FROM = " from ";

/** Until `identify` has seen it, a fetched image's reference also says where it came from. */
export const referenceTo = (hash: string, address: string | undefined): string =>
  imageReference(hash) + (address ? FROM + address : "");

function split(reference: string): { stored: string; address?: string } {
  const at = hashOf(reference) === null ? -1 : reference.indexOf(FROM);
  return at < 0
    ? { stored: reference, address: missingAddress(reference) }
    : { stored: reference.slice(0, at), address: reference.slice(at + FROM.length) };
}

const identityOf = (reference: string): string => split(reference).address ?? hashOf(reference) ?? "missing";

/**
 * The run as it is stored, and the hashes that it is known by. A remote image counts as its address and not
 * its bytes, so a retry finds the same run whichever fetches succeed and however they are signed.
 */
export function identify({ trajectory }: Run): Pick<Run, "trajectory"> & ReturnType<typeof hashRun> {
  return {
    trajectory: mapImages(trajectory, (image) => split(image).stored),
    ...hashRun(mapImages(trajectory, identityOf)),
  };
}
