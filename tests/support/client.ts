import { randomUUID } from "node:crypto";

/** A caller of the API. `send` is fetch, or the server's own handler. */
export function makeClient(send, origin, token?) {
  const request = (method, path, body?, headers = {}) => {
    const raw = typeof body === "string" || body instanceof Uint8Array;
    return send(
      new Request(`${origin}/api/v1${path}`, {
        method,
        headers: {
          ...(token && { authorization: `Bearer ${token}` }),
          ...(body !== undefined && {
            "content-type": raw ? "application/octet-stream" : "application/json",
          }),
          ...headers,
        },
        body: raw || body === undefined ? body : JSON.stringify(body),
      }),
    );
  };

  /** Any answer, as its status, headers, text and parsed body. */
  const attempt = async (method, path, body?, headers?) => {
    const response = await request(method, path, body, headers);
    const text = await response.text();
    const isJson = /^application\/(problem\+)?json\b(?!l)/.test(response.headers.get("content-type") ?? "");
    return {
      status: response.status,
      headers: response.headers,
      text,
      body: isJson ? JSON.parse(text) : null,
    };
  };

  /** The body of an answer that must be success. */
  const ok = (method) => async (path, body?) => {
    const answer = await attempt(method, path, body);
    if (answer.status >= 300) throw new Error(`${method} ${path} answered ${answer.status}: ${answer.text}`);
    return answer.body;
  };

  return {
    token,
    request,
    attempt,
    get: ok("GET"),
    post: ok("POST"),
    put: ok("PUT"),
    patch: ok("PATCH"),
    delete: ok("DELETE"),
    /** The same server as someone else, or as nobody. */
    as: (other?) => makeClient(send, origin, other),
  };
}

export const unique = (prefix) => `${prefix}-${randomUUID().slice(0, 8)}`;
