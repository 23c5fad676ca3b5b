import { buffer } from "node:stream/consumers";
import { makeZip } from "client-zip";
import { expect, test } from "vitest";
import yauzl from "yauzl";
import { withFullCount } from "./zip-count";

// Writing that many files takes seconds, so the count is only claimed.
test.each([1, 70_000])("a zip of %i files says so", async (claimed) => {
  const chunks = withFullCount(makeZip([{ name: "a.txt", input: "a" }]), () => claimed);
  const zip = await yauzl.fromBufferPromise(await buffer(chunks), { lazyEntries: true });
  expect(zip.entryCount).toBe(claimed);
  expect((await zip.eachEntry().next()).value.fileName).toBe("a.txt");
});
