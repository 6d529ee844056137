// Markdown for the results.

/** Three significant digits, or all of a whole part that is longer. */
export function figure(number) {
  if (!Number.isFinite(number)) return '-';
  const digits = Math.abs(number) < 1000 ? { maximumSignificantDigits: 3 } : {};
  return number.toLocaleString('en-US', { maximumFractionDigits: 0, ...digits });
}

/** `columns` maps each heading to a key of the rows, or to a function of a row. */
export function table(rows, columns) {
  const cellOf = (row, column) => {
    const value = typeof column === 'function' ? column(row) : row[column];
    return typeof value === 'string' ? value : figure(value);
  };
  const headings = Object.keys(columns);
  const body = rows.map((row) => Object.values(columns).map((column) => cellOf(row, column)));
  const widths = headings.map((heading, at) =>
    Math.max(3, heading.length, ...body.map((cells) => cells[at].length)),
  );
  const line = (cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at])).join(' | ')} |`;
  return [headings, widths.map((width) => '-'.repeat(width)), ...body].map(line).join('\n');
}

export function atLeast(name, value, bound) {
  return { name, value, target: `${figure(bound)} or more`, met: value >= bound };
}

export function atMost(name, value, bound) {
  return { name, value, target: `${figure(bound)} or less`, met: value <= bound };
}

/** Leaves out the goals that were not measured. */
export function goalTable(goals, heading = 'Goal') {
  const measured = goals.filter(({ value }) => Number.isFinite(value));
  const verdict = ({ met, target }) => (target ? (met ? 'met' : 'MISSED') : '-');
  const columns = { [heading]: 'name', Measured: 'value', Target: 'target', Verdict: verdict };
  return measured.length > 0 ? table(measured, columns) : '';
}

/** The row of a contender or a case, which is empty if that was left out. */
export function rowOf(rows, { name }) {
  return rows.find((row) => row.name === name) ?? {};
}
