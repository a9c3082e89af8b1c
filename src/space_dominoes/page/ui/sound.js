// Quiet chimes, made on the spot so that there is nothing to download.
import { settings } from "../device/settings.js";

const TUNES = {
  single: [392],
  double: [523, 784],
  draw: [262],
  turn: [659, 880],
  misfit: [196],
  run: [523, 659, 784],
  win: [523, 659, 784, 1047],
  lose: [392, 330, 262],
};
const VOLUME = 0.05;
/** Sound that is left running drains a battery, even in silence. */
const AWAKE_MS = 3000;
/** @type {AudioContext | undefined} */
let audio;
let resting = 0;

function wake() {
  audio?.resume().catch(() => {});
  clearTimeout(resting);
  resting = window.setTimeout(() => audio?.suspend(), AWAKE_MS);
}
// An iPhone suspends sound when its screen locks, and may wake it only during a touch.
addEventListener("pointerup", wake, true);

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  // Browsers refuse sound until the person has touched the page.
  if (!settings().sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  wake();
  for (const [index, frequency] of TUNES[name].entries()) {
    const start = audio.currentTime + index * 0.09;
    const tone = new OscillatorNode(audio, { frequency });
    const fade = new GainNode(audio, { gain: 0 });
    fade.gain.setValueAtTime(0, start).linearRampToValueAtTime(VOLUME, start + 0.01);
    fade.gain.exponentialRampToValueAtTime(0.0001, start + 0.35);
    tone.connect(fade).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}
