// Set the attributes that manual.css needs, because a selector can't read an element's text.

// A phone that is 360 pixels wide shows about this many characters on one line.
const MAX_CODE_LENGTH = 32;
const MAX_ROW_LENGTH = 40;

for (const code of document.querySelectorAll("article :not(pre) > code")) {
  code.toggleAttribute("data-short", code.textContent.length <= MAX_CODE_LENGTH);
}

for (const table of document.querySelectorAll("article table")) {
  const [headingRow, ...bodyRows] = table.rows;
  const isWide = [...table.rows].some((row) => row.textContent.length > MAX_ROW_LENGTH);
  table.toggleAttribute("data-wide", isWide);
  for (const cell of bodyRows.flatMap((row) => [...row.cells])) {
    const label = headingRow.cells[cell.cellIndex].textContent;
    if (label) cell.dataset.label = label.endsWith("?") ? label : `${label}:`;
  }
}
