// Every call and socket goes through here, so the page cannot tell one host of the game from another.
import { HOSTS, ownHost } from "./hosts.js";

/**
 * @typedef {object} Call
 * @property {"GET" | "POST"} method
 * @property {string} path Relative, such as "api/tables".
 * @property {object} [body] A `Blob` is sent as it is, and anything else as JSON.
 * @property {string | null} [token]
 * @property {boolean} [keepalive] The page is going away, and the call should outlast it.
 *
 * @typedef {object} Listener
 * @property {(frame: any) => void} onFrame
 * @property {() => void} onLost The line broke. The host opens it again, and greets again.
 *
 * @typedef {object} Line
 * @property {(frame: object) => boolean} send False if the line is down, and nothing was sent.
 * @property {() => void} close
 *
 * @typedef {object} Host
 * @property {(call: Call) => Promise<{status: number, text: string}>} send Rejects if nothing answered.
 * @property {(path: string, greeting: object, listener: Listener) => Line} connect Never calls back before it returns.
 *
 * @typedef {Omit<Call, "method" | "path"> & {host?: string}} Options
 */

/** Every failure of a call. `sayError` puts it into words. */
export class ApiError extends Error {
  /** @param {{code: string, params?: object, message?: string}} error @param {number} status 0 if nothing answered. */
  constructor({ code, params = {}, message = "" }, status) {
    super(message);
    this.code = code;
    this.params = params;
    this.status = status;
  }
}

/** @param {unknown} error @param {string[]} codes */
export const failedWith = (error, ...codes) => error instanceof ApiError && codes.includes(error.code);

/** Whether the same call may yet succeed. @param {unknown} error */
export const isTemporary = (error) => failedWith(error, "offline", "try_again", "rate_limited", "busy");

/** A proxy's error page or a hotel's login page is no answer from the host. @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new ApiError({ code: "offline" }, 0);
  }
}

/** @param {Call["method"]} method @param {string} path @param {Options} [options] */
export async function requestText(method, path, { host = ownHost(), ...rest } = {}) {
  const { status, text } = await HOSTS[host].send({ method, path, ...rest }).catch((error) => {
    throw error instanceof ApiError ? error : new ApiError({ code: "offline" }, 0);
  });
  if (status >= 400) throw new ApiError({ code: "offline", ...parse(text) }, status);
  return text;
}

/** @param {Call["method"]} method @param {string} path @param {Options} [options] @returns {Promise<any>} */
export const request = async (method, path, options) => parse(await requestText(method, path, options));

/** @param {string} host @param {string} path @param {object} greeting @param {Listener} listener */
export const connect = (host, path, greeting, listener) => HOSTS[host].connect(path, greeting, listener);
