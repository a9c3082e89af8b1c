// Quiet chimes, made on the spot so that there is nothing to download.
import { settings } from "./settings.js";

const TUNES = {
  single: [392],
  double: [523, 784],
  draw: [262],
  turn: [659, 880],
  misfit: [196],
  win: [523, 659, 784, 1047],
  lose: [392, 330, 262],
};
const VOLUME = 0.05;
/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} name */
export function playSound(name) {
  // Browsers refuse sound until the person has touched the page.
  if (!settings().sound || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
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
