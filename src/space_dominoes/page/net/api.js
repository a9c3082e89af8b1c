// Calls to the server. Every failure is an `ApiError`, which `sayError` puts into words.

const TIMEOUT_MS = 8000;

export class ApiError extends Error {
  /** @param {{code: string, params?: object, message?: string}} error @param {number} status 0 if nothing answered. */
  constructor({ code, params = {}, message = "" }, status) {
    super(message);
    this.code = code;
    this.params = params;
    this.status = status;
  }
}

/** @param {unknown} error @param {string} code */
export const failedWith = (error, code) => error instanceof ApiError && error.code === code;

/** Whether the same request may yet succeed. @param {unknown} error */
export const isPassing = (error) => ["offline", "try_again", "rate_limited"].some((code) => failedWith(error, code));

/**
 * @param {"GET" | "POST"} method @param {string} path
 * @param {{body?: object, token?: string | null}} [options] A file is sent as it is, however long that takes.
 * @returns {Promise<any>}
 */
export async function request(method, path, { body, token } = {}) {
  const file = body instanceof Blob;
  let answer, json;
  try {
    answer = await fetch(path, {
      method,
      headers: {
        ...(body && !file && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: file ? body : JSON.stringify(body),
      cache: "no-store",
      signal: file ? null : AbortSignal.timeout(TIMEOUT_MS),
    });
    json = await answer.json();
  } catch {
    // A proxy's own error page is no answer from the server either.
    throw new ApiError({ code: "offline" }, 0);
  }
  if (!answer.ok) throw new ApiError({ code: "offline", ...json }, answer.status);
  return json;
}

/** @param {string} id @param {string} [rest] */
export const tablePath = (id, rest) => `/api/tables/${encodeURIComponent(id)}${rest ? `/${rest}` : ""}`;

/**
 * @param {{id: string, match: number, round: number}} which
 * @returns {Promise<import("../generated/view.js").View>}
 */
export const finishedRound = ({ id, match, round }) => request("GET", tablePath(id, `rounds/${round}?match=${match}`));
