// Each file is a request of its own, so that one bad file costs no other.

const AT_ONCE = 3;
const byId = (id) => document.getElementById(id);
const form = byId("upload");
// Chosen but not yet started, and started but waiting their turn.
const chosen = new Set();
const queue = [];
let running = 0, done = 0, total = 0;

function refresh() {
  const purpose = form.purpose.value;
  byId("target").hidden = byId("target").disabled = purpose !== "add";
  byId("results").hidden = !byId("rows").rows.length;
  byId("start").hidden = !chosen.size;
  byId("start").textContent = `${byId("start").dataset[purpose]} (${chosen.size})`;
  byId("one-submitter").hidden = !(form.submitter.value.trim() && chosen.size > 1);
  const text = byId("progress").dataset.text.replace("{done}", done).replace("{total}", total);
  if (total && byId("progress").textContent !== text) byId("progress").textContent = text;
}

function show({ row }, state, { message, part } = {}) {
  const [, cell, action] = row.cells, bar = cell.querySelector("progress");
  const isBusy = state === "sending" || state === "reading";
  cell.querySelector("span").textContent = message ?? cell.dataset[state];
  cell.classList.toggle("failed", state === "broken" || state === "large");
  bar.hidden = !isBusy;
  if (part === undefined) bar.removeAttribute("value");
  else bar.value = part;
  action.firstElementChild.hidden = isBusy;
}

function choose(files) {
  for (const [file, name] of files) {
    const row = byId("pending").content.firstElementChild.cloneNode(true);
    const entry = { file, name, row };
    row.cells[0].textContent = name;
    row.querySelector("button").addEventListener("click", () => {
      chosen.delete(entry);
      row.remove();
      refresh();
      byId("choose").focus();
    });
    byId("rows").append(row);
    const fits = file.size <= form.dataset.bytes;
    show(entry, fits ? "waiting" : "large");
    if (fits) chosen.add(entry);
  }
  refresh();
  byId("start").focus();
}

// A dropped folder's names may tell the submitter, as Moodle's do.
async function* within(entry) {
  if (entry.isFile) {
    yield [await new Promise((...ends) => entry.file(...ends)), entry.fullPath.slice(1)];
    return;
  }
  const reader = entry.createReader();
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const child of some) yield* within(child);
  }
}

async function drop(event) {
  const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
  const files = [];
  for (const [entry, file] of items.map((item) => [item.webkitGetAsEntry(), item.getAsFile()])) {
    if (entry?.isDirectory) for await (const found of within(entry)) files.push(found);
    else files.push([file, file.name]);
  }
  choose(files);
}

const parsed = (innerHTML) => Object.assign(document.createElement("template"), { innerHTML }).content;

function showResult(entry, html) {
  const rows = parsed(html);
  for (const link of rows.querySelectorAll("[data-report]")) {
    link.href = URL.createObjectURL(new Blob([link.dataset.report], { type: "text/html" }));
    delete link.dataset.report;
  }
  entry.row.replaceWith(rows);
}

let nextUpdate;

// A file's share may have risen with the files that came after it, and its scans may have been read.
async function updateShares() {
  const cells = [...byId("rows").querySelectorAll("[data-key]")];
  while (cells.length) {
    const some = cells.splice(0, 100);
    const query = new URLSearchParams(some.map((cell) => ["key", cell.dataset.key]));
    const rows = parsed(await (await fetch(`${form.action}/shares?${query}`)).text());
    for (const cell of some) {
      const fresh = rows.querySelector(`[data-key="${cell.dataset.key}"]`);
      if (fresh && cell.closest("tr[data-waiting]")) cell.parentNode.replaceWith(fresh.parentNode);
      else if (fresh) cell.innerHTML = fresh.innerHTML;
    }
  }
  clearTimeout(nextUpdate);
  if (byId("rows").querySelector("tr[data-waiting]")) nextUpdate = setTimeout(updateShares, 5000);
}

function send(entry) {
  const request = new XMLHttpRequest(), body = new FormData();
  for (const [name, value] of entry.fields) if (name !== "purpose") body.append(name, value);
  body.append("name", entry.name);
  body.append("file", entry.file);
  const address = `${form.action}/${entry.fields.get("purpose")}`;
  request.open("POST", address);
  request.setRequestHeader("X-CSRF-Token", document.querySelector("meta[name=csrf-token]").content);
  request.setRequestHeader("Accept", "application/json");
  request.upload.onprogress = (sent) => show(entry, "sending", { part: sent.loaded / sent.total });
  request.upload.onload = () => show(entry, "reading");
  request.onloadend = () => {
    // After a session has ended, the answer is the login page.
    if (request.status === 200 && request.responseURL === address) {
      showResult(entry, request.responseText);
    } else {
      const isSaid = request.getResponseHeader("content-type") === "application/json";
      show(entry, "broken", { message: isSaid ? JSON.parse(request.responseText).detail : undefined });
      chosen.add(entry);
    }
    running--;
    done++;
    advance();
    if (!running) updateShares();
  };
  show(entry, "sending", { part: 0 });
  request.send(body);
}

function advance() {
  while (running < AT_ONCE && queue.length) {
    const entry = queue.shift();
    if (entry.row.isConnected) {
      running++;
      send(entry);
    } else total--;
  }
  refresh();
}

function start(event) {
  event.preventDefault();
  if (!running) done = total = 0;
  const fields = new FormData(form);
  for (const entry of chosen) queue.push(Object.assign(entry, { fields }));
  total += chosen.size;
  chosen.clear();
  advance();
}

if (form) {
  form.addEventListener("submit", start);
  form.addEventListener("input", refresh);
  byId("choose").addEventListener("click", () => byId("files").click());
  byId("files").addEventListener("change", ({ target }) => {
    choose([...target.files].map((file) => [file, file.name]));
    target.value = "";
  });
  // Anywhere on the page: a file dropped beside the box would replace the page and its results.
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      byId("drop").classList.toggle("over", type === "dragover");
      if (type === "drop") drop(event);
    });
  }
  addEventListener("beforeunload", (event) => running && event.preventDefault());
  refresh();
}
