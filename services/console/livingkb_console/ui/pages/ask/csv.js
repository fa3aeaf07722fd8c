// All the rows of an answer, from all its pages, as a file for a spreadsheet.

import { h } from "../lib/dom.js";
import { besideRows } from "./rows.js";

// A spreadsheet trims a cell, and may fold full-width signs, before it looks for a formula. A cell's own
// apostrophe gets one too, so that taking one off always gives the text back.
const NEEDS_APOSTROPHE = /^(['\t\r\n]|[\s\x00-\x1f]*[-=+@－＝＋＠])/;
const NEGATIVE_NUMBER = /^-\p{Sc}?\d+(\.\d+)?(e[-+]?\d+)?%?$/iu;
// Without it, Excel reads the file in the machine's own code page.
const BYTE_ORDER_MARK = "\ufeff";
const NAME_CHARS = 60;
const KEPT_MS = 60_000;

export async function downloadCsv(pages, question) {
  const lines = (await grid(pages)).map((cells) => `${cells.map(field).join(",")}\r\n`);
  const href = URL.createObjectURL(new Blob([BYTE_ORDER_MARK, ...lines], { type: "text/csv" }));
  const words = question.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["answer"];
  h("a", { href, download: `${words.join("-").slice(0, NAME_CHARS)}.csv` }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** The header and the rows. A page has only the columns that its own rows fill, and two may share a name. */
async function grid(pages) {
  const [headers, records] = [new Map(), []];
  const put = (record, key, header, text) => {
    headers.set(key, header);
    record.set(key, text);
  };
  for await (const page of pages.rows()) {
    const { columns, rows } = page.table;
    const { remarks } = besideRows(page);
    const keys = columns.map(
      (name, at) => `${columns.slice(0, at).filter((each) => each === name).length} ${name}`,
    );
    rows.forEach((cells, row) => {
      const record = new Map();
      cells.forEach((text, at) => put(record, keys[at], columns[at], text));
      remarks[row].forEach(
        (text, at) => text && put(record, `on ${keys[at]}`, `remarks on ${columns[at]}`, text),
      );
      records.push(record);
    });
  }
  const keys = [...headers.keys()];
  return [[...headers.values()], ...records.map((record) => keys.map((key) => record.get(key) ?? ""))];
}

function field(text) {
  const safe = NEEDS_APOSTROPHE.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
  return `"${safe.replaceAll('"', '""')}"`;
}
