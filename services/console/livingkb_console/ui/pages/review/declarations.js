// Changes to the ontology, in words.

import { inWords, sourceName } from "../lib/format.js";

const VALUES = { text: "text", date: "a date", quantity: "a number", coordinates: "coordinates" };

export function declared({ sentence, declaration: { section, name, fields } }) {
  if (section === "pins") return sentence.replace(/” \(([^”]*)\)$/, (_, id) => `” (${sourceName(id)})`);
  if (section !== "properties" && section !== "types") return sentence;
  const { label, of, value, is_a, ...rest } = fields;
  const details = [
    is_a && is_a !== "Thing" && `a kind of ${is_a}`,
    of && `for ${of.map((type) => (type === "Thing" ? "any entity" : type)).join(" or ")}`,
    value && `takes ${VALUES[value] ?? `the name of ${value === "Thing" ? "an entity" : `a ${value}`}`}`,
    ...Object.entries(rest).map(([key, given]) =>
      inWords(given === true ? key : `${key}: ${[given].flat().join(", ")}`),
    ),
  ].filter(Boolean);
  const [verb, noun] = sentence.split(" ");
  return `${verb} ${noun} “${label ?? inWords(name)}”${details.length ? `: ${details.join("; ")}` : ""}`;
}
