// Joins the page to the head unit.
import { showCar } from "./car.js";
import { Face } from "./face.js";
import { addFault, addTurn, said } from "./history.js";

const $ = (id) => document.getElementById(id);
const body = document.body;
const face = new Face($("face"));
const states = { offline: "Bez spojenia", deaf: "Mikrofón nejde", listening: "Počúvam", speaking: "Hovorím", ready: "Pripravený" };
const sharesClock = ["127.0.0.1", "localhost", "[::1]"].includes(location.hostname);
const screenDelay = 25; // milliseconds from drawing to light: a frame and a half

let socket;
let parked = false;
let lastSaid = "";
let attentive = false; // the face shows that Povel listens

function setState(state) {
  body.dataset.state = state;
  $("status").textContent = states[state];
  for (const control of $("controls").elements) control.disabled = state === "offline";
}

function settleFace() {
  face.still = !parked || body.classList.contains("faceless") || matchMedia("(prefers-reduced-motion: reduce)").matches;
}

// While words are coming in they take the reply's place.
function showHeard(text, hearing) {
  $("now").classList.toggle("hearing", hearing);
  $("heard").textContent = text;
}

const handlers = {
  status({ listening, speaking, microphone }) {
    const was = body.dataset.state;
    setState(speaking ? "speaking" : !microphone ? "deaf" : listening ? "listening" : "ready");
    if (listening && was !== "listening") {
      face.express("listening");
      attentive = true;
    } else if (!listening && was === "listening") {
      showHeard(lastSaid, false);
      if (attentive) face.express("calm");
    }
  },
  partial({ text }) {
    if (text) showHeard(said({ heard: text }), true);
  },
  turn(turn) {
    addTurn($("history"), turn);
    if (!turn.reply) return;
    lastSaid = said(turn);
    showHeard(lastSaid, false);
    $("reply").textContent = turn.reply;
    $("reply").classList.toggle("long", turn.reply.length > 56);
    face.express(turn.expression || "calm");
    attentive = false;
  },
  speech({ sent, keys }) {
    const underWay = sharesClock ? Math.min(Math.max(Date.now() - sent, 0), 500) : 0; // bounded, for a tunnel
    face.speak(keys, performance.now() - underWay - screenDelay);
  },
  car(car) {
    showCar($("car"), car.tiles);
    parked = car.parked;
    settleFace();
  },
  error({ error }) { addFault($("history"), error); },
};

function connect() {
  socket = new WebSocket(new URL("events", location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => $("history").replaceChildren(); // the unit sends it again
  socket.onmessage = (event) => {
    const message = JSON.parse(event.data);
    handlers[message.type](message);
  };
  socket.onclose = () => {
    setState("offline");
    parked = false;
    settleFace();
    setTimeout(connect, 1000);
  };
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

const button = (down) => send({ type: "button", down });
$("talk").onpointerdown = (event) => {
  $("talk").setPointerCapture(event.pointerId);
  button(true);
};
$("talk").onlostpointercapture = $("talk").onblur = () => button(false);
$("talk").oncontextmenu = (event) => event.preventDefault(); // a long touch is the button held
$("talk").onclick = (event) => {
  if (event.detail > 0) return; // a pointer has been dealt with; this is a key or a screen reader
  button(true);
  button(false);
};
$("controls").onsubmit = (event) => {
  event.preventDefault();
  if ($("text").value.trim()) send({ type: "text", text: $("text").value });
  $("text").value = "";
};

// toggle makes a button of a setting that the browser remembers while it differs from its default.
function toggle(id, byDefault, apply) {
  const isOn = () => JSON.parse(localStorage.getItem(id)) ?? byDefault();
  const show = () => {
    $(id).ariaPressed = isOn();
    apply(isOn());
  };
  $(id).onclick = () => {
    const on = !isOn();
    if (on === byDefault()) localStorage.removeItem(id);
    else localStorage.setItem(id, on);
    show();
  };
  show();
  return show;
}

const dark = matchMedia("(prefers-color-scheme: dark)");
dark.onchange = toggle("night", () => dark.matches, (on) => document.documentElement.classList.toggle("night", on));
toggle("show-face", () => true, (on) => {
  body.classList.toggle("faceless", !on);
  settleFace();
});
connect();
