"use strict";
// Cells are set with textContent alone, so a name is never read as markup.
const PAGE_ROWS = 20;
const collator = new Intl.Collator("en", { numeric: true });

function display(value) {
  if (value === null) return "";
  if (typeof value !== "number" || Number.isInteger(value)) return String(value);
  return Math.abs(value) < 0.001 ? value.toExponential(1) : value.toFixed(3);
}

// Empty cells come last in both directions.
function compare(a, b, direction) {
  if (a === null || b === null) return (a === null) - (b === null);
  return direction * (typeof a === "number" ? a - b : collator.compare(a, b));
}

function makeTable(box) {
  const { columns, numeric, rows } = JSON.parse(box.querySelector("script").textContent);
  const table = box.querySelector("table");
  const search = box.querySelector("input");
  const [previous, next] = box.querySelectorAll("[data-step]");
  const header = table.createTHead().insertRow();
  const body = table.createTBody();
  let page = 0;

  function show() {
    const words = search.value.toLowerCase().split(/\s+/);
    const found = rows.filter((row) => {
      const text = row.map(display).join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    });
    const start = page * PAGE_ROWS;
    const end = Math.min(start + PAGE_ROWS, found.length);
    body.replaceChildren();
    for (const row of found.slice(start, end)) {
      const line = body.insertRow();
      row.forEach((value, index) => {
        const cell = line.insertCell();
        cell.textContent = display(value);
        cell.classList.toggle("number", numeric[index]);
      });
    }
    box.querySelector("output").textContent = found.length
      ? `Rows ${start + 1} to ${end} of ${found.length}`
      : "No rows";
    previous.disabled = page === 0;
    next.disabled = end === found.length;
  }

  function turnTo(number) {
    page = number;
    show();
  }

  columns.forEach((name, index) => {
    const cell = header.appendChild(document.createElement("th"));
    const button = cell.appendChild(document.createElement("button"));
    cell.classList.toggle("number", numeric[index]);
    button.textContent = name.replaceAll("_", " ");
    button.onclick = () => {
      const direction = cell.getAttribute("aria-sort") === "ascending" ? -1 : 1;
      for (const other of header.cells) other.removeAttribute("aria-sort");
      cell.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
      rows.sort((a, b) => compare(a[index], b[index], direction));
      turnTo(0);
    };
  });
  search.oninput = () => turnTo(0);
  previous.onclick = () => turnTo(page - 1);
  next.onclick = () => turnTo(page + 1);
  show();
}

document.querySelectorAll("details.table").forEach(makeTable);
document.querySelector("#table-pathway_significance")?.setAttribute("open", "");
for (const link of document.querySelectorAll('a[href^="#table-"]')) {
  link.onclick = () => document.querySelector(link.hash).setAttribute("open", "");
}
