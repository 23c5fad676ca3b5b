import { listImages, mapImages } from "@/lib/domain/trajectory/images";
import { contentHash } from "@/lib/formats/run/content-hash";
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
export function identify(run: Run): Pick<Run, "trajectory" | "contentHash"> & { stepsHash: string } {
  const { trajectory } = run;
  const named = mapImages(trajectory, identityOf);
  const stepsHash = contentHash({ ...named, goal: { text: "" } });
  if (!listImages(trajectory).some((image) => split(image).address))
    return { trajectory, contentHash: run.contentHash, stepsHash };
  return {
    trajectory: mapImages(trajectory, (image) => split(image).stored),
    contentHash: contentHash(named),
    stepsHash,
  };
}
