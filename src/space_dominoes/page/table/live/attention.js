// An open page says that a device is there. Only a tap or a key says that a person is.

/** A table takes two minutes to give up on a person, so it need not hear of every tap. */
const SPACING_MS = 10_000;

/**
 * Calls back at a tap or a key anywhere on the page, and then not again for a while.
 * @param {() => boolean} tell False if nobody could be told, so that the next tap tries again.
 * @param {AbortSignal} signal
 */
export function onAttention(tell, signal) {
  let toldAt = -Infinity;

  function notice() {
    if (performance.now() - toldAt > SPACING_MS && tell()) toldAt = performance.now();
  }

  for (const type of ["pointerdown", "keydown"]) addEventListener(type, notice, { capture: true, signal });
}
