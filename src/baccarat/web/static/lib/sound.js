// Synthesises the sounds of cards and chips, so that no audio files are needed. Sound is off until
// the user turns it on.

import { recall, remember } from "./storage.js";

/**
 * Each sound is one or more bursts of noise through a band-pass filter. A burst is [start in
 * seconds, length in seconds, frequency in hertz], and `sharpness` is the filter's Q factor.
 */
const SOUNDS = {
  card: { sharpness: 0.7, bursts: [[0, 0.11, 2400]] },
  chip: {
    sharpness: 9,
    bursts: [
      [0, 0.03, 4200],
      [0.055, 0.025, 5100],
    ],
  },
};
/** @type {AudioContext | undefined} */
let audio;

export const soundIsOn = () => recall("sound", false);

/** @param {boolean} on */
export function turnSound(on) {
  remember("sound", on);
  sound("chip");
}

/**
 * Play a sound, if sound is on.
 * @param {keyof typeof SOUNDS} name
 */
export function sound(name) {
  if (!soundIsOn()) return;
  audio ??= new AudioContext();
  void audio.resume();
  const { sharpness, bursts } = SOUNDS[name];
  for (const [start, seconds, frequency] of bursts) {
    const buffer = audio.createBuffer(1, seconds * audio.sampleRate, audio.sampleRate);
    buffer
      .getChannelData(0)
      .forEach((_none, i, all) => (all[i] = (2 * Math.random() - 1) * (1 - i / all.length) ** 2));
    const noise = new AudioBufferSourceNode(audio, { buffer });
    noise
      .connect(new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: sharpness }))
      .connect(new GainNode(audio, { gain: 0.5 * Math.sqrt(sharpness) }))
      .connect(audio.destination);
    noise.start(audio.currentTime + start);
  }
}
