// A static host cannot answer a query, so in an export this works out what the server would: it picks, orders and
// joins what the export's pages hold, and multiplies the rates that they give. It ranks and scores nothing.
"use strict";

const UNFOLDED_ROWS = 25;
const MAX_ELSEWHERE = 5;
const MILLION = 1e6;

for (const control of document.querySelectorAll("form[hidden], fieldset[hidden]")) control.hidden = false;

const root = new URL(".", document.querySelector("link[rel=index]").href);
const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};
const listOf = (query, name) => query.getAll(name).join(",").split(",").map((value) => value.trim()).filter(Boolean);

let latest = 0;

async function workOutView(address) {
  const turn = ++latest;
  const stillWanted = () => turn === latest;
  const query = address.searchParams;
  if (document.getElementById("comparison")) return compare(query, stillWanted);
  await (query.has("q") || query.has("model") ? loadNames() : null);
  if (!stillWanted()) return;
  if (document.getElementById("feed")) return listFeeds(query);
  showRows(query);
}

// Search

let names;

// A page that is opened from a disk may fetch nothing. It then searches its own rows.
async function loadNames() {
  const ownRows = () => allRows.map((row) => ({ id: row.dataset.model, name: row.querySelector("th").textContent, lab: "" }));
  names ??= await fetch(new URL("names.json", root)).then((response) => response.json()).catch(ownRows);
}

const wordsOf = (text) => text.toLowerCase().match(/\p{L}+|\d+(?:\.\d+)*/gu) ?? [];
const fold = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
const EFFORT = /[\s(_-]+(?:none|minimal|low|medium|x?high|max|thinking)\)?$/i;

// Gives the models whose names hold the words, and the one that is meant exactly. An effort after a name is passed over.
function search(typed) {
  const words = wordsOf(typed);
  const spells = (name) => wordsOf(name).join("") === words.join("");
  const label = fold(typed.split("/").pop());
  const exact =
    names.find((model) => spells(model.name) || spells(model.id)) ??
    names.find((model) => model.exact?.some(spells)) ??
    names.find((model) => model.labels?.includes(label));
  const holdsWords = (model) => {
    const own = wordsOf(`${model.name} ${model.lab}`);
    const unfinished = words.length - 1;
    return words.every((word, i) => own.some((other) => (i === unfinished ? other.startsWith(word) : other === word)));
  };
  const others = words.length > 0 ? names.filter((model) => model !== exact && holdsWords(model)) : [];
  if (!exact && others.length === 0 && EFFORT.test(typed)) return search(typed.replace(EFFORT, ""));
  return { exact, models: exact ? [exact, ...others] : others };
}

const modelLink = (model) => element("a", { href: new URL(`models/${model.id}/index.html`, root) }, model.name);

// Tables

const table = document.querySelector("table.long");
const allRows = [...(table?.tBodies[0].rows ?? [])];
const columns = [...(table?.tHead.rows[0].cells ?? [])];
const firstOrders = columns.map((column) => column.querySelector("a") && new URL(column.querySelector("a").href).searchParams.get("sort"));
const cellOf = (row, id) => row.cells[columns.findIndex((column) => column.dataset.column === id)];

function showRows(query) {
  const typedPrice = /(?:<=?|≤|\bunder\b|\bbelow\b)\s*\$?\s*(\d*\.?\d+)/i;
  const typed = (query.get("q") ?? "").replace(typedPrice, "").trim();
  const maxPrice = Number(query.get("q")?.match(typedPrice)?.[1] ?? query.get("price")) || Infinity;
  const labs = listOf(query, "lab").map((lab) => lab.toLowerCase());
  const found = typed ? search(typed) : null;
  const foundIDs = new Set(found?.models.map((model) => model.id));
  const onlyOpen = ["1", "true"].includes(query.get("open"));
  const tests = [
    (row) => !found || foundIDs.has(row.model) || row.ids?.includes(fold(typed) || "?"),
    (row) => labs.length === 0 || labs.includes(row.lab),
    (row) => Number(row.price ?? Infinity) <= maxPrice,
    (row) => Number(row.context) >= Number(query.get("context")),
    (row) => !onlyOpen || row.open === "true",
  ];
  const mistake = mistakeInUsage(query);
  const rows = mistake ? [] : allRows.filter((row) => tests.every((passes) => passes(row.dataset)));
  const isExact = (row) => row.dataset.model === found?.exact?.id;
  rows.sort((a, b) => isExact(b) - isExact(a));
  if (table.querySelector("th[data-column=month]")) priceRows(rows, query);
  order(rows, query.get("sort") ?? "");
  placeRows(rows);
  sayWhatWasFound(rows, found);
  if (mistake) document.getElementById("found").textContent = mistake;
  keepFiltersInTabs(query);
}

function order(rows, sort) {
  const id = sort.replace(/^-/, "");
  const sign = sort === id ? 1 : -1;
  columns.forEach((column, i) => {
    if (!firstOrders[i]) return;
    const link = column.querySelector("a");
    const sorted = column.dataset.column === id;
    column.ariaSort = sorted ? (sign > 0 ? "ascending" : "descending") : null;
    const next = new URL(location);
    next.searchParams.set("sort", sorted ? (sign > 0 ? `-${id}` : id) : firstOrders[i]);
    link.href = next;
  });
  if (!columns.some((column) => id && column.dataset.column === id)) return;
  const keyOf = (row) => {
    const cell = cellOf(row, id);
    const text = cell.firstChild.textContent.trim().toLowerCase();
    if ("sort" in cell.dataset) return Number(cell.dataset.sort);
    return text === "–" ? null : text;
  };
  rows.sort((a, b) => {
    const [x, y] = [keyOf(a), keyOf(b)];
    if (x === null || y === null) return (x === null) - (y === null); // absent values go last either way
    return sign * ((x > y) - (x < y));
  });
}

function placeRows(rows) {
  for (const row of allRows) row.removeAttribute("id");
  Object.assign(rows[UNFOLDED_ROWS] ?? {}, { id: "more", tabIndex: -1 });
  table.tBodies[0].replaceChildren(...rows);
  document.querySelector(".empty.none").hidden = rows.length > 0;
  Object.assign(document.querySelector(".show-all") ?? {}, { hidden: rows.length <= UNFOLDED_ROWS, textContent: `Show all ${rows.length} rows` });
}

function sayWhatWasFound(rows, found) {
  const listed = (model) => allRows.some((row) => row.dataset.model === model.id);
  let missing = [];
  if (found && !found.models.some(listed)) missing = found.models.slice(0, MAX_ELSEWHERE);
  else if (found?.exact && !listed(found.exact)) missing = [found.exact];
  const said = rows.length === allRows.length ? [] : [`${rows.length} of ${allRows.length} rows.`];
  if (rows[0]?.dataset.ids) missing = []; // a row that its id found may be the very model
  if (missing.length > 0) said.push(" Not in this table: ", ...missing.flatMap((model) => [", ", modelLink(model)]).slice(1), ".");
  document.getElementById("found").replaceChildren(...said);
}

function keepFiltersInTabs(query) {
  const filters = new URLSearchParams(query);
  filters.delete("sort");
  for (const tab of document.querySelectorAll("[data-live] .tabs a, .tabs[data-live] a")) tab.search = filters;
  for (const name of ["q", "lab", "price", "context", "open"]) filters.delete(name);
  document.querySelector(".empty.none a").search = filters;
}

// Downloads: the export's files have the rows in the page's first order, one to a line in the CSV.

async function downloadShownRows(event) {
  const link = event.target.closest(".downloads a");
  if (!link || location.search === "") return;
  event.preventDefault();
  const text = await (await fetch(link.href)).text();
  const shown = [...table.tBodies[0].rows];
  const name = link.pathname.split("/").pop();
  let body;
  if (name.endsWith(".json")) {
    const whole = JSON.parse(text);
    body = JSON.stringify({ ...whole, rows: shown.map((row) => whole.rows[allRows.indexOf(row)]) });
  } else {
    const [head, ...lines] = text.split("\n");
    const lineOf = (row) => {
      const figures = figuresOf.get(row) ?? []; // the calculator's, which begin the line
      return [...figures, ...lines[allRows.indexOf(row)].split(",").slice(figures.length)].join(",");
    };
    body = [head, ...shown.map(lineOf), ""].join("\n");
  }
  element("a", { href: URL.createObjectURL(new Blob([body])), download: name }).click();
}

document.addEventListener("click", downloadShownRows);

// The calculator

const figuresOf = new Map();

function mistakeInUsage(query) {
  for (const { name, max } of document.querySelectorAll(".usage input")) {
    const value = query.get(name) || "0";
    if (!/^\d+$/.test(value) || Number(value) > Number(max)) return `${name} must be a whole number from 0 to ${max}.`;
  }
  return null;
}

function priceRows(rows, query) {
  const fields = document.getElementById("view").elements;
  const given = (name) => Number(query.get(name) || fields[name].placeholder);
  const [input, output, perDay] = [given("in"), given("out"), given("per_day")];
  const cached = Math.floor((input * given("cached")) / 100);
  const requests = perDay * document.querySelector(".usage").dataset.days;
  for (const row of rows) {
    const { tiers, fee, limits, thinks } = JSON.parse(row.dataset.terms);
    const rate = tiers.findLast((tier) => input > tier.above);
    const tooLong = input > limits.input || output > limits.output || input + output > limits.context;
    const request = tooLong ? null : ((input - cached) * rate.in + cached * rate.cached + output * rate.out) / MILLION + fee;
    const month = tooLong ? null : request * requests;
    const thinking = tooLong || thinks === 0 || query.get("out") ? null : ((Math.round(thinks * output) * rate.thinking) / MILLION) * requests;
    writeDollars(cellOf(row, "request"), request, request);
    writeDollars(cellOf(row, "month"), month, month);
    writeDollars(cellOf(row, "thinking"), thinking, Number(thinking?.toPrecision(2)));
    if (tooLong) cellOf(row, "month").append(" ", element("small", {}, "request too long"));
    figuresOf.set(row, [request, month, thinking, input, output, cached, perDay].map((n) => (n === null ? "" : Number(n.toPrecision(12)))));
  }
}

function writeDollars(cell, value, shown) {
  cell.textContent = value === null ? "–" : dollars(shown);
  if (value === null) delete cell.dataset.sort;
  else cell.dataset.sort = value;
}

// Writes dollars as the pages do: with cents, and with three significant digits where cents would hide them.
function dollars(usd) {
  if (usd >= 1000 || Number.isInteger(usd)) return `$${Math.round(usd).toLocaleString("en")}`;
  const digits = usd < 10 ? Math.max(3, 2 - Math.floor(Math.log10(usd))) : 2;
  return `$${usd.toFixed(digits).replace(/(\.\d\d\d*?)0+$/, "$1")}`;
}

// Comparisons: each model has a page with a single column, and these are put side by side.

function findAll(typed) {
  const problems = [];
  const models = typed.flatMap((name) => {
    const { exact, models } = search(name);
    if (exact || models.length === 1) return models[0];
    const choices = models.slice(0, MAX_ELSEWHERE).map((model) => model.name);
    problems.push(choices.length > 0 ? `“${name}” could be ${choices.join(" or ")}.` : `No model is called “${name}”.`);
    return [];
  });
  return { models: [...new Set(models)], problems };
}

async function columnOf(model) {
  const address = new URL(`compare/${model.id}/index.html`, root);
  const page = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  for (const link of page.querySelectorAll("main a")) link.href = new URL(link.getAttribute("href"), address);
  return page;
}

async function compare(query, stillWanted) {
  await loadNames();
  const { models, problems } = findAll(listOf(query, "model").slice(0, 4));
  const pages = await Promise.all(models.map(columnOf));
  if (!stillWanted()) return;
  document.getElementById("problems").replaceChildren(...problems.map((text) => element("p", { className: "alert" }, text)));
  const comparison = document.getElementById("comparison");
  const columns = pages.map((page) => page.querySelector(".side-by-side")).filter(Boolean);
  if (columns.length === 0) return comparison.replaceChildren();

  const joined = joinColumns(columns);
  const lead = models.length > 1 ? "Each at its best effort, on the boards that they share." : "Add a second model to compare this one with.";
  const once = (selector) => [...new Map(pages.flatMap((page) => [...page.querySelectorAll(selector)]).map((part) => [part.textContent, part])).values()];
  pages.forEach(addMeanings);
  comparison.replaceChildren(element("p", { className: "verdict" }, lead), joined, element("dl", { className: "legend" }, ...once(".legend div")));
  document.getElementById("title").textContent = models.map((model) => model.name).join(" vs ");
}

// Keeps every fact that any model has, and the boards that all of them have or, failing that, two.
function joinColumns(columns) {
  const joined = element("table", { className: "side-by-side" });
  for (const [part, selector] of [["thead", "thead"], ["tbody", "tbody:not(.shared)"], ["tbody", ".shared"]]) {
    const byKey = columns.map((column) => new Map([...column.querySelector(selector).rows].map((row) => [row.dataset.key, row])));
    const keys = [...new Set(byKey.flatMap((rows) => [...rows.keys()]))];
    const heldBy = (fewest) => keys.filter((key) => byKey.filter((rows) => rows.has(key)).length >= fewest);
    const section = joined.appendChild(element(part, { className: selector === ".shared" ? "shared" : "" }));
    const sharedKeys = heldBy(columns.length).length > 0 ? heldBy(columns.length) : heldBy(2);
    for (const key of selector === ".shared" ? sharedKeys : keys) {
      const rows = byKey.map((rows) => rows.get(key));
      const cells = rows.map((row) => row?.cells[1] ?? element("td", {}, "–"));
      const row = rows.find(Boolean);
      row.replaceChildren(row.cells[0], ...cells);
      section.append(row);
    }
  }
  return joined;
}

// Feeds: an export has only ready-made ones, so a choice may take several, or one that has more than was chosen.

// Gives the feeds of the narrowest choice, and how many groups of choices those honour.
function readyFeeds({ models, labs, kinds, categories }) {
  const launchesOnly = kinds.length === 1 && kinds[0] === "new_model";
  if (models.length > 0) return { paths: models.filter((model) => model.feed).map((model) => `feeds/model/${model.id}`), honoured: 1 };
  if (labs.length > 0 && launchesOnly) return { paths: labs.map((lab) => `feeds/lab/${lab}/new-models`), honoured: 2 };
  if (labs.length > 0) return { paths: labs.map((lab) => `feeds/lab/${lab}`), honoured: 1 };
  if (kinds.length > 0) return { paths: kinds.map((kind) => `feeds/kind/${kind}`), honoured: 1 };
  if (categories.length > 0) return { paths: categories.map((category) => `feeds/category/${category}`), honoured: 1 };
  return { paths: ["feed"], honoured: 0 };
}

function listFeeds(query) {
  const { models, problems } = findAll(listOf(query, "model"));
  const ticked = (name) => [...document.querySelectorAll(`[name=${name}]:checked`)].map((box) => box.value);
  const chosen = { models, labs: ticked("lab"), kinds: ticked("kind"), categories: ticked("category") };
  const { paths, honoured } = problems.length > 0 ? { paths: [], honoured: Infinity } : readyFeeds(chosen);
  problems.push(...models.filter((model) => !model.feed).map((model) => `${model.name} has no feed of its own here: choose its lab.`));
  const addresses = paths.map((path) => new URL(`${path}.${query.get("format") ?? "rss"}`, root).href);
  const notes = [];
  if (addresses.length > 1) notes.push("Add each of these.");
  if (Object.values(chosen).filter((group) => group.length > 0).length > honoured) {
    notes.push("This copy of the site cannot combine those choices, so you will get more news than you chose.");
  }
  document.getElementById("feed").replaceChildren(
    ...problems.map((text) => element("p", { className: "alert" }, text)),
    ...addresses.map((href) => element("p", {}, element("a", { className: "address", href }, href))),
    ...notes.map((text) => element("p", { className: "note" }, text)),
  );
}
