// A reply's text says its table's rows again. This takes them out, and keeps what only the text says of them.

const REMARK = /^reply:(contested|inferred|since|until|ended|qualified)$|^claim:\w+\/(valid_\w+|qualifier)$/;

/**
 * `notes` are the segments after the rows, and `remarks` has for each cell such words as "(sources disagree)".
 * If the rows cannot be told from the rest, all of the text is a note.
 */
export function besideRows({ segments, raw_answer, table }) {
  const first = segments.findIndex(({ ref }) => ref === "reply:line") + 1;
  const lines = [[]];
  let [end, text] = [first, ""];
  for (; end < segments.length && text.length < raw_answer?.length; end++) {
    text += segments[end].text;
    if (segments[end].ref === "reply:line") lines.push([]);
    else lines.at(-1).push(segments[end]);
  }
  const areRows = text === raw_answer && lines.length === table.rows.length;
  return {
    notes: areRows ? segments.slice(end) : segments,
    remarks: table.rows.map((cells, row) => remarksIn(areRows ? lines[row] : [], cells, table.columns)),
  };
}

/** A remark follows its value, and that follows its column's name unless it opens the line. */
function remarksIn(line, cells, columns) {
  const remarks = cells.map(() => "");
  let [column, value] = [Math.max(0, cells.findIndex(Boolean)), ""];
  line.forEach(({ ref, text, origin }, index) => {
    if (REMARK.test(ref)) {
      const needsItsValue = cells[column] !== value && !REMARK.test(line[index - 1]?.ref);
      remarks[column] += (needsItsValue ? ` ${value}` : "") + text;
    } else if (ref.startsWith("property:") && columns.includes(text)) column = columns.lastIndexOf(text);
    else if (origin !== "template" || ref === "rule") value = text;
  });
  return remarks.map((remark, at) => (cells[at].includes(remark.trim()) ? "" : remark.trim()));
}
