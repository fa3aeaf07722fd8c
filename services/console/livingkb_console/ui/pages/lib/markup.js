// A source's Markdown or HTML, formatted. The server parses it into a tree, and only these tags are ever built.

import { post } from "./api.js";
import { fill, h } from "./dom.js";

const TAGS = new Set(
  `p ul ol li blockquote pre table thead tbody tr th td caption dl dt dd hr br
   em strong code s sub sup a`.split(/\s+/),
);
const ATTRIBUTES = ["colspan", "rowspan", "start"];
const HAS_MARKUP = /[*_`[<|~&\\]|^\s*([-+>#]|\d+[.)])\s/m;
const AT_ONCE = 100;

let waiting = [];
let sending = Promise.resolve();

/** Once all that `formatted` has been given so far is drawn. */
export const formatting = () => sending;

/**
 * `text`, which is at `quote`'s place in its source. A cell or a field is never markup.
 * `mark(piece, ranges, inLink)` draws each piece that some of `ranges` cover. They count code points in `text`.
 */
export function formatted(text, quote, { blocks = false, links = true, ranges = [], mark } = {}) {
  const inline = /^line \d/.test(quote?.locator) && !/\.(txt|text)$/i.test(quote.source_id);
  const element = h(`${blocks ? "div" : "span"}.markup`, { dir: "auto" });
  const drawn = (node, inLink) => {
    if (!node.tag) return node.start == null ? node.text : marked(node, ranges, mark, inLink);
    const isLink = node.tag === "a" && links && /^(https?:\/\/|mailto:)/i.test(node.attributes.href);
    const children = (node.children ?? []).map((child) => drawn(child, inLink || isLink));
    if (isLink)
      return h("a", { href: node.attributes.href, target: "_blank", rel: "noopener noreferrer" }, children);
    if (/^h\d$/.test(node.tag)) return h("p", h("strong", children));
    if (node.tag === "a" || !TAGS.has(node.tag)) return children;
    const built = h(
      node.tag,
      Object.fromEntries(ATTRIBUTES.map((name) => [name, node.attributes?.[name]])),
      children,
    );
    return node.tag === "table" ? h("div.scroll", { tabindex: 0 }, built) : built;
  };
  if (quote?.start != null && (inline || blocks) && HAS_MARKUP.test(text)) {
    request({ text, blocks, inline }, (nodes) => {
      element.classList.add(inline ? "flowing" : "lined");
      fill(
        element,
        nodes.map((node) => drawn(node, false)),
      );
    });
  }
  return fill(element, drawn({ text, start: 0 }, false));
}

/** Where an offset in the source is in a quote, which has a short mark for each of its gaps. */
export function offsetIn({ start, gaps = [] }, offset) {
  let shift = start;
  for (let index = 0; index < gaps.length && offset > start + gaps[index]; index += 2)
    shift += Math.min(gaps[index + 1], offset - start) - gaps[index] - "[…]".length;
  return offset - shift;
}

function marked({ text, start }, ranges, mark, inLink) {
  const points = Array.from(text);
  const end = start + points.length;
  const inside = ranges.filter((range) => range.start < end && range.end > start);
  const edges = inside.flatMap((range) => [Math.max(range.start, start), Math.min(range.end, end)]);
  const cuts = [...new Set([start, end, ...edges])].sort((one, other) => one - other);
  return cuts.slice(1).map((to, index) => {
    const from = cuts[index];
    const piece = points.slice(from - start, to - start).join("");
    const covering = inside.filter((range) => range.start <= from && range.end >= to);
    return covering.length ? mark(piece, covering, inLink) : piece;
  });
}

/** All that one view asks for goes in a few requests. If they fail, the text stays as it was written. */
function request(markup, draw) {
  if (waiting.push({ markup, draw }) > 1) return;
  sending = sending.then(async () => {
    const due = waiting;
    waiting = [];
    for (let some; (some = due.splice(0, AT_ONCE)).length;) {
      const trees = await post("/v1/markup", { items: some.map((each) => each.markup) }).catch(() => []);
      trees.forEach((nodes, index) => some[index].draw(nodes));
    }
  });
}
