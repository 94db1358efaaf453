// The tiles that show the car's state.

export function element(tag, className, ...children) {
  const e = document.createElement(tag);
  e.className = className;
  e.append(...children); // a string becomes text, never markup
  return e;
}

const numbers = new Intl.NumberFormat("sk", { maximumFractionDigits: 1 });

function word(tile, value) {
  if (value === null) return "–";
  if (typeof value === "boolean") return (tile.shows ?? ["zapnuté", "vypnuté"])[value ? 0 : 1];
  return typeof value === "number" ? numbers.format(value) : value;
}

// The first part, the driver's, is large, and another is named only if it differs.
// Switches that differ are named where they are on.
function lines(tile) {
  const [first, ...others] = tile.parts;
  const differing = others.filter((p) => p.value !== first.value);
  const on = tile.parts.filter((p) => p.value === true);
  if (on.length && differing.length) return [element("dd", "", `${word(tile, true)} ${on.map((p) => p.label).join(", ")}`)];
  const line = (className, value, note) => element("dd", className, word(tile, value), element("small", "", value !== null && note ? ` ${note}` : ""));
  return [line("", first.value, tile.unit), ...differing.filter((p) => p.value !== null).map((p) => line("some", p.value, p.label))];
}

// Numbers keep their places, whatever is going on stands out, and the rest is small print.
function group(tile) {
  if (tile.parts.some((p) => typeof p.value === "number")) return "gauges";
  return tile.parts.some((p) => p.value === true || p.value && p.value !== tile.start) ? "active" : "idle";
}

export function showCar(panel, tiles) {
  for (const list of panel.children) {
    list.replaceChildren(...tiles.filter((tile) => group(tile) === list.id).map((tile) => {
      const box = element("div", "", element("dt", "", tile.label), ...lines(tile));
      box.dataset.name = tile.name;
      return box;
    }));
  }
}
