import { createHash, createHmac } from "node:crypto";
import { describe, expect, test } from "vitest";
import { imageName, missingReference } from "../run/load-image";
import { imageFetcher } from "./fetcher";
import { mockHost } from "./fixtures/mock-host";
import { readRemoteSettings } from "./settings";
import { isAllowed, parseSource } from "./sources";

const fetcher = (sources, settings = {}, signal?) =>
  imageFetcher({
    sources: sources.map(parseSource),
    settings: readRemoteSettings(settings),
    howToAllow: (root) => `Allow ${root}`,
    signal,
  });
const BYTES = Buffer.from("picture");

describe("the allow-list", () => {
  test.each([
    [" HTTPS://Images.Example:443/ ", "https://images.example"],
    ["http://store.example:9000/my bucket//", "http://store.example:9000/my%20bucket"],
    ["s3://runs/2026/", "s3://runs/2026"],
  ])("%s is kept as %s", (given, kept) => {
    expect([parseSource(given), parseSource(kept)]).toEqual([kept, kept]);
  });

  test.each([
    "",
    "images.example",
    "file:///images",
    "https://*.example",
    "https://a.example/?sig=1",
    "https://me:pw@a.example",
    "s3://",
    "s3://runs/../other",
  ])("%j is refused", (given) => expect(() => parseSource(given)).toThrow(/^Give /));

  test.each([
    ["https://a.example/x/1.png?sig=..%2F..", true],
    ["https://A.example:443/1.png", true],
    ["https://shared.example/mine/o/run%2F1.png", true],
    ["s3://runs/a b.png", true],
    ["http://a.example/1.png", false],
    ["https://a.example:8443/1.png", false],
    ["https://a.example.other.example/1.png", false],
    ["https://a.example@other.example/1.png", false],
    ["https://shared.example/mine-too/1.png", false],
    ["https://shared.example/mine/../theirs/1.png", false],
    ["https://shared.example/mine/%2e%2e/theirs/1.png", false],
    ["https://shared.example/mine/..%2Ftheirs/1.png", false],
    ["s3://runs-private/1.png", false],
    ["s3://runs/../other/1.png", false],
  ])("%s: %s", (address, allowed) => {
    expect(isAllowed(address, ["https://a.example", "https://shared.example/mine", "s3://runs"])).toBe(
      allowed,
    );
  });
});

test.each([
  "https://a.example/1.png?X-Amz-Signature=secret",
  "https://me:secret@a.example/1.png#secret",
  "missing:https://a.example/1.png?sig=secret",
])("%s is named without its secret", (address) => {
  expect(imageName(address)).toBe("https://a.example/1.png");
  expect(missingReference(address)).toBe("missing:https://a.example/1.png");
});

describe("fetching", () => {
  test("redirects are followed to allowed places only, and not for ever", async () => {
    const other = await mockHost((_, response) => response.end(BYTES));
    const places = { "/near": "/1.png", "/far": `${other.origin}/1.png?sig=secret`, "/loop": "/loop" };
    const { origin } = await mockHost(({ url }, response) =>
      places[url] ? response.writeHead(302, { location: places[url] }).end() : response.end(BYTES),
    );
    const get = fetcher([origin]);
    expect(await get(`${origin}/near`)).toEqual(BYTES);
    expect(await get(`${origin}/loop`)).toBe("it redirects more than 5 times");
    expect(await get(`${origin}/far`)).toBe(
      `it redirects to ${other.origin}, where that address is not allowed`,
    );
    expect(await get(`${other.origin}/1.png`)).toBe(`the address is not allowed. Allow ${other.origin}`);
    expect(other.asked).toEqual([]);
    expect(await fetcher([origin, other.origin])(`${origin}/far`)).toEqual(BYTES);
  });

  test("a busy host is asked again, and a refusal is named", async () => {
    const statuses = [503, 200, 403, 404];
    const { origin } = await mockHost((_, response) => response.writeHead(statuses.shift()).end(BYTES));
    const get = fetcher([origin]);
    expect(await get(`${origin}/1`)).toEqual(BYTES);
    expect(await get(`${origin}/2`)).toContain("a signature may have expired");
    expect(await get(`${origin}/3`)).toBe("the host answered 404");
  });

  test("an endless answer meets the size limit", async () => {
    const { origin } = await mockHost((_, response) => response.write(Buffer.alloc(2000)));
    expect(await fetcher([origin], { GOLDSTEP_MAX_FETCH_BYTES: "1000" })(`${origin}/1`)).toContain(
      "1,000 bytes (GOLDSTEP_MAX_FETCH_BYTES)",
    );
  });

  test("a stalled answer meets the time limit, and its host is soon left alone", async () => {
    const { origin } = await mockHost((_, response) => response.write("p"));
    const get = fetcher([origin], { GOLDSTEP_MAX_FETCH_SECONDS: "0.05" });
    for (const path of [1, 2, 3])
      expect(await get(`${origin}/${path}`)).toContain("GOLDSTEP_MAX_FETCH_SECONDS");
    expect(await get(`${origin}/4`)).toBe("its host has stopped answering");
  });

  test("an abort ends a fetch that is under way", async () => {
    const stop = new AbortController();
    const { origin } = await mockHost(() => stop.abort());
    await expect(fetcher([origin], {}, stop.signal)(`${origin}/1`)).rejects.toThrow("aborted");
  });
});

describe("buckets", () => {
  const keys = { GOLDSTEP_S3_ACCESS_KEY_ID: "id", GOLDSTEP_S3_SECRET_ACCESS_KEY: "key" };

  /** Signature Version 4, worked out from the request as a store would. */
  function authorization({ url, headers }) {
    const names = ["host", "x-amz-content-sha256", "x-amz-date"];
    const signed = names.map((name) => `${name}:${headers[name]}\n`).join("");
    const request = ["GET", url, "", signed, names.join(";"), "UNSIGNED-PAYLOAD"].join("\n");
    const scope = [headers["x-amz-date"].slice(0, 8), "eu-west-1", "s3", "aws4_request"];
    const digest = createHash("sha256").update(request).digest("hex");
    const text = ["AWS4-HMAC-SHA256", headers["x-amz-date"], scope.join("/"), digest].join("\n");
    const signature = [...scope, text].reduce(
      (key, part) => createHmac("sha256", key).update(part).digest(),
      Buffer.from("AWS4key"),
    );
    return `AWS4-HMAC-SHA256 Credential=id/${scope.join("/")}, SignedHeaders=${names.join(";")}, Signature=${signature.toString("hex")}`;
  }

  test("a key is literal and signed, and the signature does not follow a redirect", async () => {
    const mirror = await mockHost(({ headers }, response) => response.end(headers.authorization ?? BYTES));
    const store = await mockHost((request, response) => {
      if (request.headers.authorization !== authorization(request)) response.writeHead(403).end();
      else if (request.url === "/runs/moved") response.writeHead(307, { location: mirror.origin }).end();
      else response.end(BYTES);
    });
    const settings = { ...keys, GOLDSTEP_S3_ENDPOINT: store.origin, GOLDSTEP_S3_REGION: "eu-west-1" };
    const get = fetcher(["s3://runs", mirror.origin], settings);
    expect(await get("s3://runs/día 1/a+b%2F.png")).toEqual(BYTES);
    expect(store.asked).toEqual(["/runs/d%C3%ADa%201/a%2Bb%252F.png"]);
    expect(await get("s3://runs/moved")).toEqual(BYTES);
  });

  test("only Goldstep's own settings count, and all of them are needed", async () => {
    const ambient = { AWS_ACCESS_KEY_ID: "id", AWS_SECRET_ACCESS_KEY: "key" };
    expect(await fetcher(["s3://runs"], ambient)("s3://runs/1.png")).toContain("GOLDSTEP_S3_ENDPOINT");
    expect(() => readRemoteSettings(keys)).toThrow("Set all of");
  });
});
