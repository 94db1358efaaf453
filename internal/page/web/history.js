// The list of turns, the latest first.
import { element } from "./car.js";

const length = 40;
const weak = 0.5; // a word below this confidence is marked

const percent = new Intl.NumberFormat("sk", { style: "percent" });
const gestures = { nod: "(prikývnutie)", shake: "(pokrútenie hlavou)" };
const verdicts = { corrected: "opravené", undone: "vrátené" };
const cues = {
  confidence: "nízka istota", shake: "pokrútenie hlavou", words: "opravné slová", repetition: "zopakovaný povel", prosody: "dôraz v hlase",
  face: "výraz tváre", voice: "tón hlasu",
};

const legible = (text) => text.replaceAll("<unk>", "…");

// said words what the driver said or did, if the turn began with that.
export function said(turn) {
  return turn.heard === null ? gestures[turn.gesture] ?? "" : legible(turn.heard) || "…";
}

function cause(turn) {
  if (turn.cue) return element("span", "cue", `Asi som sa pomýlil: ${cues[turn.cue] ?? turn.cue}`);
  if (!turn.words?.some((w) => w.confidence < weak)) return element("span", "", said(turn) || "Hlásenie auta");
  return element("span", "", ...turn.words.flatMap((w) => {
    const span = element("span", w.confidence < weak ? "weak" : "", legible(w.text));
    span.title = percent.format(w.confidence);
    return [span, " "];
  }));
}

function prepend(list, item) {
  list.prepend(item);
  list.children[length]?.remove();
}

export function addTurn(list, turn) {
  for (const { turn: number, kind } of turn.verdicts ?? []) {
    const earlier = list.querySelector(`[data-turn="${number}"] span`);
    earlier?.querySelector(".verdict")?.remove();
    earlier?.append(element("span", "verdict", verdicts[kind]));
  }
  const item = element("li", "", cause(turn),
    element("span", "sure", turn.confidence ? `istota ${percent.format(turn.confidence)}` : ""),
    element("span", "answer", turn.reply));
  item.title = (turn.commands ?? []).join("\n"); // for the integrator
  item.dataset.turn = turn.number;
  prepend(list, item);
}

export function addFault(list, text) { prepend(list, element("li", "fault", `Chyba: ${text}`)); }
