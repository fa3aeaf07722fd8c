// The rows of an answer: a table that sorts, and whose cells lead to their sources.

import { pageOf } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { capitalised, counted } from "../lib/format.js";
import { button } from "../lib/ui.js";
import { showCitationsOfCell } from "./citations.js";
import { downloadCsv } from "./csv.js";
import { hasPagedCitations, hasPagedRows } from "./paging.js";
import { areNumbers, order } from "./values.js";

export function answerTable(pages, remarks, question) {
  const { columns, rows } = pages.shown.table;
  const textsIn = (column) => rows.map((cells) => cells[column]);
  const aligned = columns.map((_, column) => (column && areNumbers(textsIn(column)) ? ".number" : ""));
  const content = cellContent(pages);
  const lines = rows.map((cells, row) =>
    h(
      "tr",
      cells.map((_, column) =>
        h(
          (column ? "td" : "th") + aligned[column],
          { scope: !column && "row" },
          content(row, column),
          remarks[row][column] && h("span.caption", remarks[row][column]),
        ),
      ),
    ),
  );
  const body = h("tbody", lines);
  const size = counted(rows.length, "row") + (hasPagedRows(pages.shown) ? " on this page" : "");
  const status = h("p.small.muted.grow", { role: "status" }, size);
  const sortBy = (column) => {
    const direction = headers[column].ariaSort === "ascending" ? "descending" : "ascending";
    headers.forEach((header, at) => (header.ariaSort = at === column ? direction : null));
    const sorted = order(textsIn(column), direction === "ascending" ? 1 : -1);
    fill(
      body,
      sorted.map((row) => lines[row]),
    );
    body.closest(".scroll").scrollTop = 0;
    fill(status, `${size}, sorted by ${columns[column]}, ${direction}`);
  };
  const headers = columns.map((name, column) =>
    h(
      `th${aligned[column]}`,
      { scope: "col" },
      rows.length > 1
        ? h("button.sort", { type: "button", onclick: () => sortBy(column) }, capitalised(name))
        : capitalised(name),
    ),
  );
  const label = pages.shown.reading ?? question;
  return h(
    "div.answer-table",
    // The answer is in a live region, which would read out every row again after a sort.
    { "aria-live": "off" },
    h(
      "div.actions",
      status,
      button("Download CSV", () => downloadCsv(pages, question), ".small"),
    ),
    h(
      "div.scroll",
      { tabindex: 0, role: "region", "aria-label": "Rows" },
      h("table", { "aria-label": label }, h("thead", h("tr", headers)), body),
    ),
  );
}

/** A cell with one claim behind it links to the quote. One with more opens the list of them. */
function cellContent(pages) {
  const { table, citations } = pages.shown;
  const cited = Map.groupBy(citations, ({ claim_id }) => claim_id);
  const mayHaveMore = hasPagedCitations(pages.shown);
  return (row, column) => {
    const [text, ids] = [table.rows[row][column], table.claim_ids[row]?.[column] ?? []];
    if (!text || (!ids.length && !mayHaveMore)) return text;
    const citation = ids.length === 1 && cited.get(ids[0])?.[0];
    if (citation && (!mayHaveMore || citation.quote === text)) {
      const link = { href: pageOf.quote(ids[0], citation), title: "See the quote in its source" };
      return h("a.stored", link, h("bdi", text));
    }
    const title = `Sources of ${column ? `${table.rows[row][0]}: ` : ""}${text}`;
    const onclick = () => showCitationsOfCell(title, pages, row, column);
    const opens = { type: "button", onclick, "aria-haspopup": "dialog", title: "See what this rests on" };
    return h("button.stored", opens, h("bdi", text));
  };
}
