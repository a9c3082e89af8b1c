// A channel of messages in the shape that Python awaits: `Port` in `browser/_bridge.py`.

/** What a port sends last. */
export const HANG_UP = "";

/** @param {MessagePort | BroadcastChannel} port */
export function awaitable(port) {
  const messages = new ReadableStream({
    start: (queue) => void (port.onmessage = (/** @type {MessageEvent} */ { data }) => queue.enqueue(data)),
  }).getReader();
  return {
    /** @returns {Promise<any>} */
    receive: async () => (await messages.read()).value,
    /** @param {unknown} message */
    send: (message) => port.postMessage(message),
  };
}
