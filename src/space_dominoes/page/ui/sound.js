// Quiet chimes, made on the spot so that there is nothing to download.
import { settings } from "../device/settings.js";

const TUNES = {
  single: [392],
  double: [392, 587],
  draw: [262],
  turn: [659, 880],
  misfit: [196],
  undo: [440, 330],
  win: [523, 659, 784, 1047],
  lose: [392, 330, 262],
};
/** In semitones. */
const SCALE = [0, 2, 4, 5, 7, 9, 11, 12, 14, 16, 17, 19];
/** In milliseconds. @type {Record<string, number | number[]>} */
const TAPS = { single: 10, double: 10, turn: [8, 60, 8], win: [20, 60, 20, 60, 60] };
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

/**
 * @param {AudioContext} audio
 * @param {number} frequency
 * @param {number} start
 * @param {number} volume
 * @param {number} seconds
 */
function strike(audio, frequency, start, volume, seconds) {
  const tone = new OscillatorNode(audio, { frequency });
  const fade = new GainNode(audio, { gain: 0 });
  fade.gain.setValueAtTime(0, start).linearRampToValueAtTime(volume, start + 0.01);
  fade.gain.exponentialRampToValueAtTime(0.0001, start + seconds);
  tone.connect(fade).connect(audio.destination);
  tone.start(start);
  tone.stop(start + seconds + 0.05);
}

/**
 * With a light tap, on a phone that can give one.
 * @param {keyof typeof TUNES} name
 * @param {number} [rise] Steps up the scale.
 */
export function playSound(name, rise = 0) {
  // Browsers refuse sound until the person has touched the page.
  if (!settings().sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  wake();
  if (name in TAPS) navigator.vibrate?.(TAPS[name]);
  // A card lands with a thud.
  if (name === "single" || name === "double") strike(audio, 130, audio.currentTime, 3 * VOLUME, 0.1);
  const pitch = 2 ** (SCALE[Math.min(rise, SCALE.length - 1)] / 12);
  for (const [index, frequency] of TUNES[name].entries())
    strike(audio, frequency * pitch, audio.currentTime + index * 0.09, VOLUME, 0.35);
}
