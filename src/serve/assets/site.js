// Every page works without this script. It keeps pages up to date, and saves what is typed.
"use strict";

const byId = (id) => document.getElementById(id);

function warn(text) {
  byId("offline").textContent = text;
  byId("offline").hidden = !text;
}

// "Zoe" finds "Zoë".
const fold = (text) => text.normalize("NFD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();

function filterStudents() {
  if (!byId("search")) return;
  const words = fold(byId("search").value).split(/\s+/);
  for (const row of byId("marks").tBodies[0].rows) {
    row.hidden = !words.every((word) => fold(row.cells[0].textContent).includes(word));
  }
}

// Each part that is marked as live, as the server last sent it.
const sent = new Map();
for (const part of document.querySelectorAll("[data-live]")) {
  sent.set(part.id, part.cloneNode(true));
}

// What the reader has unfolded stays so, and the keyboard stays where it is.
function replacePart(part, fresh) {
  const labelOf = (details) => details.querySelector("summary").textContent.replace(/^\d+/, "");
  const folds = new Map();
  for (const each of part.querySelectorAll("details")) folds.set(labelOf(each), each.open);
  const stops = () => Array.from(part.querySelectorAll("a, summary"));
  const focus = stops().indexOf(document.activeElement);
  sent.set(part.id, fresh.cloneNode(true));
  part.replaceChildren(...fresh.childNodes);
  if (fresh.dataset.refresh) part.dataset.refresh = fresh.dataset.refresh;
  else delete part.dataset.refresh;
  for (const each of part.querySelectorAll("details")) {
    if (folds.has(labelOf(each))) each.open = folds.get(labelOf(each));
  }
  if (stops()[focus]) stops()[focus].focus({ preventScroll: true });
}

async function refresh() {
  const answer = await fetch(location.pathname + location.search);
  if (answer.status === 401) return warn("You have been signed out. Open your link again.");
  if (!answer.ok) throw new Error(answer.statusText);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const part = byId(fresh.id);
    if (part && !fresh.isEqualNode(sent.get(fresh.id))) replacePart(part, fresh);
  }
  filterStudents();
  return warn("");
}

// The longer a wait has lasted, the less often the server is asked.
async function keepUpToDate() {
  for (let round = 0; ; round += 1) {
    const part = document.querySelector("[data-refresh]");
    if (!part) return;
    const pause = Math.max(Number(part.dataset.refresh), Math.min(round * 100, 3000));
    await new Promise((resume) => setTimeout(resume, pause));
    if (document.hidden) continue;
    await refresh().catch(() => warn("The server does not answer. This page keeps trying."));
  }
}

function keepDraft(form) {
  let timer;
  let isSaved = true;
  let edits = 0;
  function saveAfter(pause) {
    isSaved = false;
    clearTimeout(timer);
    timer = setTimeout(save, pause);
  }
  async function save() {
    clearTimeout(timer);
    if (isSaved) return;
    isSaved = true;
    const body = new FormData(form);
    body.delete("files");
    const size = body.getAll("text").join("").length + (body.get("input") || "").length;
    // Only a small request may outlive its page.
    const options = { method: "POST", body, keepalive: size < 15000 };
    const editsSent = edits;
    const answer = await fetch(form.dataset.draft, options).catch(() => ({ ok: false }));
    // The answer says nothing of what has been typed meanwhile, which gets its own save.
    if (edits !== editsSent) return;
    byId("saved").textContent = answer.ok
      ? "Your draft is saved. It is not handed in."
      : "Your draft could not be saved. Keep a copy.";
    if (!answer.ok) saveAfter(10000);
  }
  form.addEventListener("input", ({ target }) => {
    if (target.type === "file") return;
    edits += 1;
    byId("saved").textContent = "";
    saveAfter(1500);
  });
  document.addEventListener("visibilitychange", save);

  // A double click must not use up two attempts.
  let sentAt = 0;
  form.addEventListener("submit", (event) => {
    if (Date.now() - sentAt < 3000) return event.preventDefault();
    sentAt = Date.now();
    // The server saves the draft with whatever comes from the editor.
    if (byId("files").files.length === 0 && event.submitter.value !== "files") isSaved = true;
    return undefined;
  });
  window.addEventListener("pageshow", () => (sentAt = 0));
}

function indentWithKeys(editor) {
  let isLeaving = false;
  editor.addEventListener("keydown", (event) => {
    const isPlain = !event.shiftKey && !event.ctrlKey && !event.altKey && !event.metaKey;
    const indents = event.key === "Tab" && !isLeaving;
    isLeaving = event.key === "Escape";
    if (!isPlain || event.isComposing || (!indents && event.key !== "Enter")) return;
    event.preventDefault();
    const line = editor.value.slice(0, editor.selectionStart).split("\n").pop();
    // Unlike a change of the value, this can be undone.
    document.execCommand("insertText", false, indents ? "    " : `\n${line.match(/^[ \t]*/)[0]}`);
  });
  // Tab passes through an editor until something has been done in it.
  editor.addEventListener("focus", () => (isLeaving = true));
  editor.addEventListener("click", () => (isLeaving = false));
}

if (byId("search")) {
  byId("search").hidden = false;
  byId("search").addEventListener("input", filterStudents);
}
if (byId("work")) {
  byId("keys").hidden = false;
  keepDraft(byId("work"));
  document.querySelectorAll(".editor").forEach(indentWithKeys);
}
keepUpToDate();
