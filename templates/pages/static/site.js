// Every page works without this. It shows a form's result as the form is filled in, and keeps it in the address.
"use strict";

document.documentElement.classList.add("scripted");

const TYPING_PAUSE = 200; // milliseconds

const form = document.querySelector("form#view[data-live]");

// Asks the server for another view. An export has no server, and works it out in export.js.
async function fetchView(address, signal) {
  const response = await fetch(address, { signal });
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  document.title = page.title;
  for (const part of document.querySelectorAll("[data-live]:not(form)")) {
    part.replaceChildren(...page.getElementById(part.id).childNodes);
  }
  addMeanings(page);
}

// Brings along the meanings of the terms that another page's parts have.
function addMeanings(page) {
  const missing = [...page.querySelectorAll("[popover]")].filter((meaning) => !document.getElementById(meaning.id));
  document.querySelector("main").append(...missing);
}

const inExport = typeof workOutView === "function";
let pending = new AbortController();
let shownQuery = location.search;

async function show(address) {
  pending.abort();
  pending = new AbortController();
  shownQuery = address.search;
  const column = document.activeElement.closest("th[data-column]")?.dataset.column;
  try {
    await (inExport ? workOutView(address) : fetchView(address, pending.signal));
  } catch (error) {
    if (inExport) throw error;
    if (error.name !== "AbortError") location.reload(); // the server's own page says what is wrong
    return;
  }
  document.querySelector("table.long")?.classList.toggle("unfolded", address.hash === "#more"); // its new rows are no anchor's target
  if (column) document.querySelector(`th[data-column="${column}"] a`).focus();
  completeAddresses();
}

// The form's choices as an address, without what is empty or usual.
function addressOfForm() {
  const address = new URL(form.action);
  address.hash = location.hash === "#more" ? "#more" : "";
  for (const [name, value] of new FormData(form)) {
    const field = form.elements[name];
    const usual = field instanceof HTMLSelectElement && field.selectedIndex === 0;
    if (value !== "" && !usual) address.searchParams.append(name, value);
  }
  return address;
}

function fillForm(query) {
  const used = {};
  for (const field of form.elements) {
    if (!field.name) continue;
    const values = query.getAll(field.name);
    if (field.type === "checkbox") {
      const given = values.join(",").split(",").map((value) => (value === "true" ? "1" : value));
      field.checked = given.includes(field.value);
    } else if (field instanceof HTMLSelectElement) {
      const value = values.join(",").toLowerCase() || field.options[0].value;
      if (![...field.options].some((option) => option.value === value)) field.add(new Option(value, value));
      field.value = value;
    } else if (form.elements[field.name] === field) {
      field.value = values.join(", ");
    } else {
      used[field.name] = (used[field.name] ?? -1) + 1;
      field.value = values.join(",").split(",")[used[field.name]] ?? "";
    }
  }
  showWorkload();
}

// The calculator's empty fields show the tokens of the chosen workload.
function showWorkload() {
  const tokens = form.elements.workload?.selectedOptions[0].dataset;
  if (!tokens) return;
  form.elements.in.placeholder = tokens.in;
  form.elements.out.placeholder = tokens.out;
}

const folderOf = (address) => address.pathname.replace(/index\.html$/, "");

// Each choice is a step that Back undoes. So is a run of typing.
function submit(typing) {
  if (!form.reportValidity()) return;
  const address = addressOfForm();
  if (folderOf(address) !== folderOf(location)) return location.assign(address);
  if (address.search === location.search) return;
  history[typing && history.state?.typing ? "replaceState" : "pushState"]({ typing }, "", address);
  showWorkload();
  show(address);
}

function makeLive() {
  let timer;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(timer);
    submit(false);
  });
  document.addEventListener("input", (event) => {
    if (event.target.form !== form || "waits" in form.dataset) return;
    const typing = event.target.matches("input:not([type=checkbox])");
    clearTimeout(timer);
    timer = setTimeout(() => submit(typing), typing ? TYPING_PAUSE : 0);
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("th[data-column] a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    form.elements.sort.value = new URL(link.href).searchParams.get("sort");
    submit(false);
  });
  addEventListener("popstate", () => {
    if (location.search === shownQuery) return; // only the anchor has changed
    fillForm(new URLSearchParams(location.search));
    show(new URL(location));
  });
  // The address decides, not what the browser remembers of the fields.
  addEventListener("pageshow", () => {
    if (location.search === "") return form.reset();
    fillForm(new URLSearchParams(location.search));
  });
  if (inExport && location.search !== "") {
    fillForm(new URLSearchParams(location.search));
    show(new URL(location));
  }
}

// Names are offered as they are typed. Their list is fetched when a field first has the focus.
async function offerNames(event) {
  const index = document.querySelector("link[rel=index]");
  if (!index || !event.target.matches("[data-names]:not([list])")) return;
  event.target.setAttribute("list", "model-names");
  if (document.getElementById("model-names")) return;
  const list = document.body.appendChild(Object.assign(document.createElement("datalist"), { id: "model-names" }));
  const models = await (await fetch(index.href)).json();
  list.append(...models.map((model) => new Option(model.name)));
}

// A finger cannot hover. Its first tap on a chart's point shows the name, and the second follows the link.
function nameOnFirstTap() {
  let wasNamed = false;
  document.addEventListener("pointerdown", (event) => {
    wasNamed = event.pointerType === "mouse" || event.target.closest(".point") === document.activeElement;
  });
  document.addEventListener("click", (event) => {
    const point = event.target.closest(".point");
    const byKeyboard = event.detail === 0;
    if (!point || wasNamed || byKeyboard) return;
    event.preventDefault();
    point.focus();
  });
}

// Only the browser knows the site's address where base_url is not set.
function completeAddresses() {
  for (const link of document.querySelectorAll("a.address")) {
    if (link.textContent.startsWith("/")) link.textContent = link.href;
  }
}

function openEvidence() {
  document.querySelector(".item:target details")?.setAttribute("open", "");
}

if (form) makeLive();
nameOnFirstTap();
completeAddresses();
document.addEventListener("focusin", offerNames);
addEventListener("hashchange", openEvidence);
addEventListener("load", openEvidence);
