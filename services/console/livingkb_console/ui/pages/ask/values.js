// The number or the date in a cell's text, and the order of such texts.

const QUANTITY = /^(-?)(\p{Lu}{0,3}\p{Sc})?(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)(%| \D.*)?$/iu;
const DATE = /^(-?\d{4,})-(\d\d)(?:-(\d\d))?(?:[T ]\d.*)?$/;
const words = new Intl.Collator("en", { numeric: true });

/** { amount, unit }, or null for other text. A date counts in years, so that it compares with a bare year. */
export function valueOf(text) {
  const [isDate, year, month, day = 0] = DATE.exec(text) ?? [];
  if (isDate) return { amount: +year + (month - 1 + (+day + 0.5) / 32) / 12, unit: "", isDate: true };
  const [isQuantity, minus, currency, digits, unit] = QUANTITY.exec(text) ?? [];
  return isQuantity ? { amount: minus ? -digits : +digits, unit: currency ?? unit ?? "" } : null;
}

/**
 * The positions of `texts`, sorted upwards if `direction` is 1 and downwards if it is -1.
 * Either way, each unit's amounts stay together, other text follows them, and blanks come last.
 */
export function order(texts, direction) {
  const values = texts.map(valueOf);
  // "3 Rivers Bank" among names is a name.
  const byValue = isMostly(texts, (text) => valueOf(text));
  const rank = (at) => (!texts[at] ? 2 : byValue && values[at] ? 0 : 1);
  const compare = (one, other) => {
    const byText = () => direction * words.compare(texts[one], texts[other]);
    if (rank(one) || rank(other)) return rank(one) - rank(other) || byText();
    const [first, second] = [values[one], values[other]];
    return words.compare(first.unit, second.unit) || direction * (first.amount - second.amount) || byText();
  };
  return [...texts.keys()].sort(compare);
}

export const areNumbers = (texts) => isMostly(texts, (text) => valueOf(text) && !valueOf(text).isDate);

function isMostly(texts, test) {
  const filled = texts.filter(Boolean);
  return filled.filter(test).length * 2 > filled.length;
}
