// Sorts and filters tables. Every page works without it.
"use strict";

// A cell sorts by its data-sort, or else by its text. An empty key is an absent value.
const keyOf = (cell) => cell.dataset.sort ?? cell.textContent.trim();
const collator = new Intl.Collator("en", { numeric: true });

function compare(a, b, sign) {
  if (a === "" || b === "") return (a === "") - (b === ""); // absent values go last either way
  return sign * (isNaN(a - b) ? collator.compare(a, b) : a - b);
}

function makeSortable(table) {
  const rows = [...table.tBodies[0].rows]; // in the page's order, which breaks ties
  const heads = table.querySelectorAll("thead th[data-order]");
  for (const head of heads) {
    const button = document.createElement("button");
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener("click", () => {
      const order = { ascending: "descending", descending: "ascending" }[head.getAttribute("aria-sort")] ?? head.dataset.order;
      for (const other of heads) other.removeAttribute("aria-sort");
      head.setAttribute("aria-sort", order);
      const keyed = rows.map((row) => [keyOf(row.cells[head.cellIndex]), row]);
      keyed.sort(([a], [b]) => compare(a, b, order === "ascending" ? 1 : -1));
      table.tBodies[0].replaceChildren(...keyed.map(([, row]) => row));
    });
  }
}

function makeSearchable(input) {
  const listing = input.closest(".listing");
  const fold = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const rows = [...listing.querySelectorAll("tbody tr")].map((row) => [fold(row.querySelector("th").textContent), row]);
  input.hidden = rows.length === 0;
  input.addEventListener("input", () => {
    const words = input.value.split(/\s+/).map(fold).filter(Boolean);
    for (const [name, row] of rows) row.hidden = !words.every((word) => name.includes(word));
    listing.classList.toggle("filtered", words.length > 0);
    const found = rows.filter(([, row]) => !row.hidden).length;
    listing.querySelector(".found").textContent = words.length > 0 ? `${found} of ${rows.length}` : "";
  });
}

// On a phone the tabs scroll sideways, and the current one may be out of sight.
for (const tab of document.querySelectorAll(".tabs [aria-current]")) {
  tab.parentElement.scrollLeft = tab.offsetLeft - (innerWidth - tab.offsetWidth) / 2;
}
document.querySelectorAll("table.sortable").forEach(makeSortable);
document.querySelectorAll(".listing input[type=search]").forEach(makeSearchable);
