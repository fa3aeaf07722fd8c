// A table's figures as bars or as a line, drawn again for each width so that the text keeps its size.

import { fill, h, svg } from "../lib/dom.js";
import { capitalised, counted } from "../lib/format.js";
import { valueOf } from "./values.js";

const GAP = 8;
const MOST_CHARS = 8;
const BAR = { row: 26, thickness: 16, labelShare: 0.4 };
const LINE = { height: 240, top: 10, bottom: 26, ticks: 4, dot: 3.5 };

const ruler = document.createElement("canvas").getContext("2d");
const widthOf = (text) => ruler.measureText(text).width;
const widest = (texts) => Math.max(0, ...texts.map(widthOf));
const exact = (number) => number.toLocaleString("en", { maximumSignificantDigits: 15 });

/** How to write each of `numbers`: all in full if there is room, or else all rounded. */
function writerOf(numbers) {
  const rounded = (number) =>
    number.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 4 });
  return numbers.every((number) => exact(number).length <= MOST_CHARS) ? exact : rounded;
}

export function chart({ kind, title, labels, numbers, unit }) {
  const caption = capitalised(title) + (unit ? ` (${unit})` : "");
  const points = labels.map((label, index) => ({ label, number: numbers[index] }));
  const picture = svg("svg", { role: "img", "aria-label": description(kind, caption, points) });
  const figure = h("figure.chart", { "aria-live": "off" }, h("figcaption.label", caption), picture);
  let drawnFor;
  new ResizeObserver(() => {
    const width = figure.clientWidth;
    if (!width || width === drawnFor) return;
    drawnFor = width;
    const { fontSize, fontFamily } = getComputedStyle(picture);
    ruler.font = `${fontSize} ${fontFamily}`;
    fill(picture, (kind === "line" ? line : bars)(points, width));
  }).observe(figure);
  picture.setAttribute("height", kind === "line" ? LINE.height : points.length * BAR.row);
  return figure;
}

function description(kind, caption, points) {
  const sorted = largestFirst(points);
  const [highest, lowest] = [sorted[0], sorted.at(-1)].map(said);
  return `${capitalised(kind)} chart of ${counted(points.length, "value")}. ${caption}. Highest, ${highest}. Lowest, ${lowest}.`;
}

const said = ({ label, number }) => `${label}: ${exact(number)}`;
const largestFirst = (points) => points.toSorted((one, other) => other.number - one.number);

/** The function that takes `low` to `from` and `high` to `to`. */
function scale(low, high, from, to) {
  return (number) => (high === low ? from : from + ((number - low) / (high - low)) * (to - from));
}

function bars(points, width) {
  const numbers = points.map(({ number }) => number);
  const written = writerOf(numbers);
  const left = Math.min(widest(points.map(({ label }) => label)), width * BAR.labelShare);
  const right = width - widest(numbers.map(written)) - GAP;
  const x = scale(Math.min(0, ...numbers), Math.max(0, ...numbers), left + GAP, right);
  const rows = largestFirst(points).map((point, index) => {
    const [y, end] = [(index + 0.5) * BAR.row, x(point.number)];
    return svg(
      "g",
      svg("title", said(point)),
      svg("text.name.end", { x: left, y }, shortened(point.label, left)),
      svg(point.number < 0 ? "rect.negative" : "rect", {
        x: Math.min(x(0), end),
        y: y - BAR.thickness / 2,
        width: Math.abs(end - x(0)),
        height: BAR.thickness,
        rx: 2,
      }),
      svg("text", { x: Math.max(x(0), end) + GAP / 2, y }, written(point.number)),
    );
  });
  return [svg("line.zero", { x1: x(0), x2: x(0), y1: 0, y2: points.length * BAR.row }), rows];
}

function shortened(text, room) {
  if (widthOf(text) <= room) return text;
  const letters = Array.from(text).slice(0, Math.ceil(room));
  while (letters.length && widthOf(`${letters.join("")}…`) > room) letters.pop();
  return `${letters.join("").trimEnd()}…`;
}

/** The points are as far apart as their dates. */
function line(given, width) {
  const areDated = given.every(({ label }) => valueOf(label));
  const points = given
    .map((point, index) => ({ ...point, time: areDated ? valueOf(point.label).amount : index }))
    .sort((one, other) => one.time - other.time);
  const ticks = ticksOver(points.map(({ number }) => number));
  const written = writerOf(ticks);
  const left = widest(ticks.map(written)) + GAP;
  const x = scale(points[0].time, points.at(-1).time, left + GAP, width - GAP);
  const y = scale(ticks[0], ticks.at(-1), LINE.height - LINE.bottom, LINE.top);
  const grid = ticks.map((tick) => [
    svg(tick ? "line" : "line.zero", { x1: left, x2: width, y1: y(tick), y2: y(tick) }),
    svg("text.end", { x: left - GAP, y: y(tick) }, written(tick)),
  ]);
  let free = 0;
  const dates = points.map(({ label, time }) => {
    const start = Math.max(0, Math.min(x(time) - widthOf(label) / 2, width - widthOf(label)));
    if (start < free) return null;
    free = start + widthOf(label) + 2 * GAP;
    return svg("text", { x: start, y: LINE.height - GAP }, label);
  });
  const dots = points.map((point) =>
    svg("circle", { cx: x(point.time), cy: y(point.number), r: LINE.dot }, svg("title", said(point))),
  );
  const path = points.map(({ time, number }) => `${x(time)},${y(number)}`).join(" ");
  return [grid, dates, svg("polyline", { points: path }), dots];
}

/** Round numbers at even steps, from below all of `numbers` and zero to above them. */
function ticksOver(numbers) {
  const [low, high] = [Math.min(0, ...numbers), Math.max(0, ...numbers)];
  const least = (high - low || 1) / LINE.ticks;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= least);
  const first = Math.floor(low / step);
  const length = Math.max(1, Math.ceil(high / step) - first) + 1;
  return Array.from({ length }, (_, index) => (first + index) * step);
}
