// SHA-256 (FIPS 180-4), written out because browsers withhold `crypto.subtle` over plain HTTP.

const BLOCK_BYTES = 64;

/** @param {number} count */
function primes(count) {
  /** @type {number[]} */
  const found = [];
  for (let n = 2; found.length < count; n++) if (found.every((p) => n % p)) found.push(n);
  return found;
}

/**
 * The first 32 bits of a root's fraction, in whole numbers: `Math.cbrt` may differ between browsers.
 * @param {number} n
 * @param {bigint} degree
 */
function rootFraction(n, degree) {
  const scaled = BigInt(n) << (32n * degree);
  let root = 0n;
  for (let bit = 1n << 36n; bit; bit >>= 1n) if ((root | bit) ** degree <= scaled) root |= bit;
  return Number(root & 0xffffffffn);
}

const INITIAL = primes(8).map((p) => rootFraction(p, 2n));
const CONSTANTS = primes(64).map((p) => rootFraction(p, 3n));

/** @type {(word: number, bits: number) => number} */
const rotate = (word, bits) => (word >>> bits) | (word << (32 - bits));

/** @param {Uint8Array} message */
function pad(message) {
  const bytes = new Uint8Array(Math.ceil((message.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  bytes.set(message);
  bytes[message.length] = 0x80;
  const padded = new DataView(bytes.buffer);
  padded.setUint32(bytes.length - 4, message.length * 8);
  return padded;
}

/**
 * @param {DataView} padded
 * @param {number} offset
 */
function schedule(padded, offset) {
  const words = new Uint32Array(64);
  for (let i = 0; i < 16; i++) words[i] = padded.getUint32(offset + 4 * i);
  for (let i = 16; i < 64; i++) {
    const [x, y] = [words[i - 15], words[i - 2]];
    const low = rotate(x, 7) ^ rotate(x, 18) ^ (x >>> 3);
    const high = rotate(y, 17) ^ rotate(y, 19) ^ (y >>> 10);
    words[i] = words[i - 16] + low + words[i - 7] + high;
  }
  return words;
}

/**
 * @param {number[]} state
 * @param {Uint32Array} words
 */
function compress(state, words) {
  let [a, b, c, d, e, f, g, h] = state;
  words.forEach((word, i) => {
    const first = h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + CONSTANTS[i] + word;
    const second = (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c));
    [a, b, c, d, e, f, g, h] = [(first + second) | 0, a, b, c, (d + first) | 0, e, f, g];
  });
  return [a, b, c, d, e, f, g, h].map((word, i) => (word + state[i]) >>> 0);
}

/**
 * The digest of a text's UTF-8 bytes, as 64 lower-case hex digits.
 * @param {string} text
 */
export function sha256(text) {
  const padded = pad(new TextEncoder().encode(text));
  let state = INITIAL;
  for (let offset = 0; offset < padded.byteLength; offset += BLOCK_BYTES) {
    state = compress(state, schedule(padded, offset));
  }
  return state.map((word) => word.toString(16).padStart(8, "0")).join("");
}
