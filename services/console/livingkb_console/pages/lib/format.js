// Numbers, times and names in words.

import { h } from "./dom.js";

const UNITS = [
  ["day", 86400],
  ["hour", 3600],
  ["minute", 60],
];
const COUNTED = {
  claims: ["claim"],
  statements: ["statement"],
  new_entities: ["new entity", "new entities"],
  withdrawn: ["claim withdrawn", "claims withdrawn"],
  withdrawn_statements: ["statement withdrawn", "statements withdrawn"],
  withdrawn_names: ["name or type withdrawn", "names and types withdrawn"],
  declarations: ["ontology change"],
  repeated: ["unchanged", "unchanged"],
  turned_down: ["turned down before", "turned down before"],
  quarantined: ["quarantined", "quarantined"],
};
const KINDS = { retraction: "Retraction of ", purge: "Purge of " };

export const number = (count) => count.toLocaleString("en");

export function counted(count, one, many = `${one}s`) {
  return `${number(count)} ${count === 1 ? one : many}`;
}

export function countsOf(diff) {
  const some = Object.entries(COUNTED).filter(([name]) => diff.counts[name]);
  return some.map(([name, nouns]) => counted(diff.counts[name], ...nouns)).join(" · ");
}

/** Of a diff or a commit. */
export function titleOf(change) {
  return (KINDS[change.kind] ?? "") + (change.title ?? change.source_id ?? change.diff_id);
}

/** Null on a KB without keys, which cannot tell its callers apart. */
export function person(sender) {
  if (sender === "http") return null;
  return sender === "mcp" ? "an agent" : sender?.replace(/^(key|user):/, "");
}

export function doneBy(verb, sender) {
  return person(sender) ? `${verb} by ${person(sender)}` : verb;
}

export function ago(moment) {
  const seconds = (Date.now() - new Date(moment)) / 1000;
  const [unit, size] = UNITS.find(([, length]) => seconds >= length) ?? [];
  const exact = new Date(moment).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const text = unit ? `${counted(Math.floor(seconds / size), unit)} ago` : "just now";
  return h("time", { datetime: moment, title: exact }, seconds > 14 * 86400 ? exact : text);
}

/** The server's messages begin in lower case, put commands between backticks, and may advise a flag. */
export function message(given) {
  const text = given.replace(/; --[\w-]+ chooses \w+\.$/, ".");
  const sentence = /^[a-z]+ /.test(text) ? text[0].toUpperCase() + text.slice(1) : text;
  return sentence.split(/`(livingkb [^`]+)`/).map((piece, index) => (index % 2 ? h("code", piece) : piece));
}

export function apart(parts, between = " · ") {
  return parts.filter(Boolean).flatMap((part, index) => (index ? [between, part] : [part]));
}

export const inWords = (name) => name.replace(/^@/, "").replaceAll("_", " ");
