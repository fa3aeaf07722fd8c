// Boxes in layers, with arrows drawn between them wherever the browser has laid them out.

import { fill, h, svg } from "./dom.js";

const HEAD = 6;

/** `layers` are lists of elements and `arrows` pairs of them. The stylesheet says which way the layers run. */
export function diagram(kind, label, layers, arrows) {
  const lines = svg("svg", { "aria-hidden": "true" });
  const rows = layers.filter((layer) => layer.length).map((layer) => h("div.layer", layer));
  const picture = h(`div.diagram.${kind}`, lines, rows);
  const draw = () => {
    const origin = picture.getBoundingClientRect();
    const down = getComputedStyle(picture).flexDirection === "column";
    fill(
      lines,
      arrows.map(([from, to]) => arrow(box(from, origin), box(to, origin), down)),
    );
  };
  new ResizeObserver(draw).observe(picture);
  return h("div.scroll", { role: "figure", "aria-label": label, tabindex: 0 }, picture);
}

function box(element, origin) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left - origin.left, y: top - origin.top, width, height };
}

function arrow(from, to, down) {
  // Worked out along the layers and across them, and then put back as x and y.
  const [along, across, length, breadth] = down
    ? ["y", "x", "height", "width"]
    : ["x", "y", "width", "height"];
  const point = (a, b) => (down ? `${b} ${a}` : `${a} ${b}`);
  const [a1, b1] = [from[along] + from[length], from[across] + from[breadth] / 2];
  const [a2, b2] = [to[along] - HEAD, to[across] + to[breadth] / 2];
  const middle = (a1 + a2) / 2;
  return [
    svg("path.line", {
      d: `M ${point(a1, b1)} C ${point(middle, b1)} ${point(middle, b2)} ${point(a2, b2)}`,
    }),
    svg("path.head", { d: `M ${point(a2, b2 - 4)} L ${point(a2 + HEAD, b2)} L ${point(a2, b2 + 4)} Z` }),
  ];
}
