// The server that this page came from, wherever it is mounted.
import { keepSocket } from "./socket.js";

const TIMEOUT_MS = 8000;

/** @type {import("./transport.js").Host} */
export const server = {
  async send({ method, path, body, token, keepalive }) {
    const file = body instanceof Blob;
    const slowly = new AbortController();
    // A file, going up or coming down, may take as long as it needs.
    const timer = file ? 0 : setTimeout(() => slowly.abort(), TIMEOUT_MS);
    const answer = await fetch(path, {
      method,
      headers: {
        ...(body && !file && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: file ? body : JSON.stringify(body),
      cache: "no-store",
      keepalive,
      signal: slowly.signal,
    });
    if (!answer.headers.get("Content-Type")?.includes("json")) clearTimeout(timer);
    const text = await answer.text();
    clearTimeout(timer);
    return { status: answer.status, text };
  },
  connect: keepSocket,
};
