// The talking face. A pose is a weight for each basic shape; the control points
// are the neutral ones plus the weighted shapes. Visemes and expressions are
// poses, and key frames between them are interpolated linearly.

const neutral = {
  headY: 0, tilt: 0, gazeX: 0, gazeY: 0, eye: 8, innerL: -27, outerL: -25, innerR: -27, outerR: -25,
  width: 14, corner: 18.5, upper: 23, lower: 23, square: 0.45, skew: 0, teeth: 0, tongue: 0,
};

// What each basic shape adds to the control points.
const shapes = {
  jaw: { upper: -7, lower: 14, corner: 4, square: 0.4, width: -1, teeth: 2 },
  spread: { width: 5, corner: -0.5, square: 0.15 },
  round: { width: -7, corner: 3.5, square: 0.4, teeth: -3 },
  press: { width: -1.5, corner: 3 },
  teeth: { upper: -3.5, lower: 2, teeth: 5, square: 0.2 },
  tongue: { tongue: 4 },
  smile: { width: 2.5, corner: -2.5 },
  frown: { width: -3, corner: 7 },
  skew: { skew: 2.5, width: -4, corner: 3.5 },
  blink: { eye: -7.2 },
  wide: { eye: 1.5, innerL: -4, outerL: -3.5, innerR: -4, outerR: -3.5 },
  worry: { innerL: -4, outerL: 3.5, innerR: -4, outerR: 3.5, eye: -1, gazeY: 2 },
  query: { innerL: 2.5, outerL: 1, innerR: -5, outerR: -5, gazeX: 1.5, gazeY: -1 },
  tilt: { tilt: 7 },
  down: { headY: 6 },
};

const visemes = {
  rest: {},
  a: { jaw: 1 },
  e: { jaw: 0.55, spread: 0.5, teeth: 0.2 },
  i: { jaw: 0.2, spread: 0.9, teeth: 0.55 },
  o: { jaw: 0.8, round: 0.6 },
  u: { jaw: 0.4, round: 1 },
  p: { press: 1 },
  f: { teeth: 0.8, press: 0.8 },
  s: { teeth: 1, spread: 0.5, jaw: 0.08 },
  sh: { teeth: 1, round: 0.5, jaw: 0.2 },
  t: { jaw: 0.3, teeth: 0.4, tongue: 1 },
  k: { jaw: 0.45, spread: 0.1 },
};

// Scripts of [seconds, pose]. One that ends in a pose holds it.
const unsure = { query: 1, tilt: 1, skew: 1 };
const sorry = { worry: 1, frown: 1, down: 0.4 };
const expressions = {
  calm: [[0.4, {}]],
  listening: [[0.25, { wide: 1, tilt: -0.6, smile: 0.3 }]],
  unsure: [[0.3, unsure], [4, unsure], [4.6, {}]],
  sorry: [[0.35, sorry], [2.2, sorry], [2.8, {}]],
  nod: [[0.2, { down: 1, smile: 1, blink: 0.35 }], [0.42, { down: -0.15, smile: 1 }], [0.6, { down: 0.45, smile: 1 }], [0.9, { smile: 0.7 }], [2, {}]],
  blink: [[0.07, { blink: 1 }], [0.2, {}]],
};

function add(sum, values, weight) {
  for (const [name, value] of Object.entries(values)) sum[name] = (sum[name] ?? 0) + value * weight;
  return sum;
}

// A Track is key frames of [milliseconds on the page's clock, pose].
class Track {
  keys = [[0, {}]];

  // play goes on from the present pose, so that nothing jumps.
  play(script, start) {
    const keys = script.map(([seconds, pose]) => [start + 1000 * seconds, pose]);
    this.keys = [[start, this.at(start)], ...keys.filter(([time]) => time > start)];
  }

  at(time) {
    const next = this.keys.findIndex(([at]) => at > time);
    if (next <= 0) return this.keys.at(next)[1];
    const [[from, a], [to, b]] = [this.keys[next - 1], this.keys[next]];
    const share = (time - from) / (to - from);
    return add(add({}, a, 1 - share), b, share);
  }

  get end() { return this.keys.at(-1)[0]; }
}

export class Face {
  #tracks;
  #frame = 0;
  #blinker = 0;
  #still = null;

  constructor(svg) {
    this.svg = svg;
    this.still = true;
  }

  // A still face is neutral, and takes no time to draw.
  set still(still) {
    if (still === this.#still) return;
    this.#still = still;
    this.#tracks = { lips: new Track(), mood: new Track(), eyes: new Track() };
    clearTimeout(this.#blinker);
    this.draw(0);
    if (!still) this.#blinkLater();
  }

  express(name) { this.#play("mood", expressions[name], performance.now()); }

  // speak takes a reply's key frames, whose times count from start. None ends a reply.
  speak(keys, start) {
    this.#play("lips", keys.length ? keys.map((k) => [k.at, visemes[k.viseme]]) : [[0.06, visemes.rest]], start);
  }

  #blinkLater() {
    this.#blinker = setTimeout(() => {
      this.#play("eyes", expressions.blink, performance.now());
      this.#blinkLater();
    }, 3000 + 4000 * Math.random());
  }

  #play(track, script, start) {
    if (this.#still) return;
    this.#tracks[track].play(script, start);
    this.#frame ||= requestAnimationFrame(this.#animate);
  }

  #animate = () => {
    const now = performance.now();
    this.draw(now);
    this.#frame = Object.values(this.#tracks).some((track) => track.end > now) ? requestAnimationFrame(this.#animate) : 0;
  };

  draw(time) {
    const p = { ...neutral };
    for (const track of Object.values(this.#tracks)) {
      for (const [shape, weight] of Object.entries(track.at(time))) add(p, shapes[shape], weight);
    }
    const set = (id, attributes) => {
      for (const [name, value] of Object.entries(attributes)) this.svg.getElementById(id).setAttribute(name, value);
    };
    set("head", { transform: `translate(0 ${p.headY / 2}) rotate(${p.tilt})` });
    set("features", { transform: `translate(0 ${p.headY})` });
    const brow = (side, inner, outer) => `M${12 * side} ${inner}Q${20 * side} ${(inner + outer) / 2 - 3} ${28 * side} ${outer}`;
    set("brows", { d: brow(-1, p.innerL, p.outerL) + brow(1, p.innerR, p.outerR) });
    for (const [side, x] of [["left", -20], ["right", 20]]) {
      set(`${side}-eye`, { cx: x + p.gazeX, cy: p.gazeY - 7, rx: 6.2 + Math.max(0, 4 - p.eye) / 3, ry: Math.max(p.eye, 1.6) });
      set(`${side}-glint`, { cx: x + p.gazeX + 1.8, cy: p.gazeY - 7 - p.eye * 0.38, r: Math.max(0, Math.min(2, p.eye - 4)) });
    }
    // A cubic whose two handles are level reaches three quarters of the way to them.
    const handle = (y) => p.corner + (y - p.corner) / 0.75;
    const [w, h, left, right] = [p.width, p.width * p.square, p.corner + p.skew, p.corner - p.skew];
    const [top, bottom] = [handle(p.upper), handle(p.lower)];
    set("mouth", { d: `M${-w} ${left}C${-h} ${top} ${h} ${top} ${w} ${right}C${h} ${bottom} ${-h} ${bottom} ${-w} ${left}Z` });
    set("teeth", { y: p.upper + p.teeth - 9 });
    set("tongue", { cy: p.lower + 2 - p.tongue });
  }
}
