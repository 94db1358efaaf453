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

// Parts that agree are shown as one, and switches only where they are on.
function lines(tile) {
  const { value } = tile.parts[0];
  if (tile.parts.every((p) => p.value === value)) {
    const text = word(tile, value);
    const unit = value !== null && tile.unit ? [element("small", "", ` ${tile.unit}`)] : [];
    return [element("dd", typeof value === "number" ? "number" : text.length > 11 ? "long" : "", text, ...unit)];
  }
  const on = tile.parts.filter((p) => p.value === true);
  if (on.length) return [element("dd", "", word(tile, true)), element("dd", "some", element("small", "", on.map((p) => p.label).join(", ")))];
  return tile.parts.filter((p) => p.value !== null)
    .map((p) => element("dd", "some", word(tile, p.value), element("small", "", ` ${p.label}`)));
}

export function showCar(list, tiles) {
  tiles.forEach((tile, i) => {
    const box = list.children[i] ?? list.appendChild(element("div", ""));
    const values = tile.parts.map((p) => p.value);
    box.dataset.name = tile.name;
    box.className = values.includes(true) ? "on" : values.some(Boolean) ? "" : "off";
    box.replaceChildren(element("dt", "", tile.label), ...lines(tile));
  });
  while (list.children.length > tiles.length) list.lastChild.remove();
}
