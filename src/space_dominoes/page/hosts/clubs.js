// Calls about a club. A free host sleeps when it is idle, so a call waits for it to wake.
import { membershipOf } from "../device/clubs.js";
import { pause } from "../device/settings.js";
import { toast } from "../ui/notices.js";
import { say } from "../ui/words.js";
import { SHARED_HOST } from "./hosts.js";
import { pauseAfter } from "./socket.js";
import { failedWith, request } from "./transport.js";

const WAKING_MS = 2500;
const LONGEST_WAKING_MS = 180_000;

/**
 * A POST if it has a body, and otherwise a GET. It is sent once, with this device's token unless another is given.
 * @param {string} id
 * @param {string} rest Such as "/join" or "?brief=true".
 * @param {import("./transport.js").Options} [options]
 */
export const askClub = (id, rest, options) =>
  request(options?.body ? "POST" : "GET", `api/clubs/${encodeURIComponent(id)}${rest}`, {
    host: SHARED_HOST,
    token: membershipOf(id)?.token,
    ...options,
  });

/**
 * Whether the device has a connection, and yet the server does not answer.
 * @param {unknown} error
 */
export const isAsleep = (error) => navigator.onLine && failedWith(error, "offline", "try_again");

/**
 * Sends until the server is awake, and says why that takes a while.
 * @template T
 * @param {() => Promise<T>} send Harmless to repeat.
 * @param {() => void} [sayWaking]
 */
export async function whenAwake(send, sayWaking = () => toast(say("app.waking"))) {
  const [began, telling] = [Date.now(), setInterval(sayWaking, WAKING_MS)];
  try {
    for (let failures = 0; ; failures++) {
      try {
        return await send();
      } catch (error) {
        if (!isAsleep(error) || Date.now() - began > LONGEST_WAKING_MS) throw error;
      }
      await pause(pauseAfter(failures));
    }
  } finally {
    clearInterval(telling);
  }
}
