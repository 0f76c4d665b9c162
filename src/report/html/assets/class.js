// Sorts and filters the table of marks, and draws the maps. The table is the only source of data.
"use strict";

const table = document.getElementById("marks");
const headers = Array.from(table.tHead.rows[0].cells);
const collator = new Intl.Collator(undefined, { numeric: true });

// "Zoe" finds "Zoë", and "obrien" finds "O’Brien".
function fold(text) {
  return text.normalize("NFD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();
}

const students = Array.from(table.tBodies[0].rows, (row) => ({
  row,
  name: row.querySelector("a").textContent,
  // With the id, if another student has the name.
  label: row.dataset.label,
  // The plain spelling also has "l" for "ł", which no normal form takes apart.
  who: fold(`${row.cells[0].textContent} ${row.dataset.plain}`),
  verdicts: Array.from(row.querySelectorAll(".badge"), (badge) => fold(badge.textContent)),
  words: fold(row.textContent).split(/\s+/),
}));

// Undefined where there is no mark.
function markOf(student, column) {
  const { value } = student.row.cells[column].dataset;
  return value === "" ? undefined : Number(value);
}

function sortBy({ column, ascends }) {
  headers.forEach((header) => header.removeAttribute("aria-sort"));
  headers[column].setAttribute("aria-sort", ascends ? "ascending" : "descending");

  const sign = ascends ? 1 : -1;
  students.sort((left, right) => {
    if (column === 0) return sign * collator.compare(left.name, right.name);
    const [a, b] = [markOf(left, column), markOf(right, column)];
    if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
    return sign * (a - b);
  });
  // Emptied first: moving rows one at a time within a long table is slow.
  const body = table.tBodies[0];
  body.textContent = "";
  for (const student of students) body.append(student.row);
}

const verdictCodes = ["ac", "wa", "tle", "mle", "ole", "rte", "ce", "je"];

// A verdict, or "late", finds only those who have it. Other words may be part of a name or an id.
function matches({ who, verdicts, words }, word) {
  if (verdictCodes.includes(word)) return verdicts.includes(word);
  return (word !== "late" && who.includes(word)) || words.includes(word);
}

function filter(query) {
  const wanted = fold(query).split(/\s+/).filter(Boolean);
  let shown = 0;
  for (const student of students) {
    const { row } = student;
    // A part of a name may look like a verdict, as in "Ce Zhang".
    const isNamed = wanted.length > 1 && student.who.includes(wanted.join(" "));
    row.hidden = !isNamed && !wanted.every((word) => matches(student, word));
    if (!row.hidden) shown += 1;
  }
  document.getElementById("shown").textContent =
    wanted.length > 0 ? `${shown} of ${students.length}` : "";
}

const verdictWords = {
  ".": "accepted",
  "-": "not run",
  W: "wrong answer",
  T: "time limit exceeded",
  M: "memory limit exceeded",
  O: "output limit exceeded",
  R: "run-time error",
  J: "judge error",
};

function fit(pen, text, width) {
  if (pen.measureText(text).width <= width) return text;
  const letters = Array.from(text).slice(0, 60);
  while (letters.length > 0 && pen.measureText(`${letters.join("")}…`).width > width) letters.pop();
  return `${letters.join("")}…`;
}

// A row for each student that the search shows, and a column for each test.
class TestMap {
  constructor(figure) {
    this.canvas = figure.querySelector("canvas");
    this.readout = figure.querySelector(".readout");
    this.names = figure.dataset.names.split("\n");
    const column = Number(figure.dataset.problem) + 1;
    this.allRows = students
      .map((student) => {
        const cell = student.row.cells[column];
        const { tests } = cell.dataset;
        const verdict = cell.querySelector(".badge").title;
        return { student, tests, verdict, passed: tests.split(".").length - 1 };
      })
      // Equal rows become neighbours, so that a shared mistake is a band.
      .sort((a, b) => b.passed - a.passed || (a.tests < b.tests) - (a.tests > b.tests));
    figure.hidden = false;
    this.canvas.addEventListener("pointermove", (event) => this.describe(event));
    this.canvas.addEventListener("pointerdown", (event) => this.describe(event));
  }

  layOut() {
    this.rows = this.allRows.filter(({ student }) => !student.row.hidden);
    this.width = this.canvas.clientWidth;
    this.rowHeight = Math.max(1, Math.min(20, Math.floor(720 / Math.max(this.rows.length, 1))));
    this.hasLabels = this.rowHeight >= 12;
    this.left = this.hasLabels ? Math.round(Math.min(160, this.width / 3.5)) : 0;
    this.cellWidth = Math.min(40, (this.width - this.left) / this.names.length);
  }

  draw() {
    this.layOut();
    const height = Math.max(1, this.rows.length * this.rowHeight);
    const scale = Math.min(window.devicePixelRatio, 16000 / height);
    this.canvas.width = Math.round(this.width * scale);
    this.canvas.height = Math.round(height * scale);
    const pen = this.canvas.getContext("2d");
    pen.scale(scale, scale);
    pen.textBaseline = "middle";
    const style = getComputedStyle(this.canvas);
    pen.font = `${Math.min(12, this.rowHeight - 1)}px ${style.fontFamily}`;
    const inks = {};
    for (const name of ["passed", "failed", "unrun", "quiet", "card"]) {
      inks[name] = style.getPropertyValue(`--${name}`);
    }
    this.rows.forEach((row, index) => this.drawRow(pen, inks, row, index * this.rowHeight));
  }

  drawRow(pen, inks, { student, tests, verdict }, top) {
    const middle = top + this.rowHeight / 2;
    const height = this.rowHeight - (this.rowHeight >= 6 ? 1 : 0);
    const edge = (test) => Math.round(this.left + test * this.cellWidth);
    const gap = this.cellWidth >= 6 ? 1 : 0;
    const letters = tests || "-".repeat(this.names.length);
    if (this.hasLabels) {
      pen.fillStyle = inks.quiet;
      pen.textAlign = "left";
      pen.fillText(fit(pen, student.label, this.left - 6), 0, middle);
    }
    // Failures go on top, so that one stays visible where tests are narrower than a pixel.
    for (const runs of [gap ? /[.-]/g : /\.+|-+/g, gap ? /[A-Z]/g : /[A-Z]+/g]) {
      for (const { 0: run, index } of letters.matchAll(runs)) {
        const ink = { ".": "passed", "-": "unrun", J: "unrun" }[run[0]] || "failed";
        const width = Math.max(1, edge(index + run.length) - edge(index) - gap);
        pen.fillStyle = inks[ink];
        pen.fillRect(edge(index), top, width, height);
        if (ink !== "failed" || !this.hasLabels || this.cellWidth < 13) continue;
        pen.fillStyle = inks.card;
        pen.textAlign = "center";
        pen.fillText(run, edge(index) + width / 2, middle);
      }
    }
    if (tests === "" && this.hasLabels) {
      pen.fillStyle = inks.quiet;
      pen.fillText(verdict, this.left + 6, middle);
    }
  }

  describe({ offsetX, offsetY }) {
    const row = this.rows[Math.floor(offsetY / this.rowHeight)];
    const test = Math.floor((offsetX - this.left) / this.cellWidth);
    if (row === undefined || this.names[test] === undefined) return;
    const words = verdictWords[row.tests[test]] || row.verdict;
    this.readout.textContent = `${row.student.label} · ${this.names[test]} · ${words}`;
  }
}

const maps = Array.from(document.querySelectorAll(".map"), (figure) => new TestMap(figure));
const drawMaps = () => maps.forEach((map) => map.draw());

// The view is kept in the page's entry in the browser's history, so that Back finds it again.
const view = history.state || { sorts: [], query: "", scrolled: 0 };
const remember = () => history.replaceState(view, "");
const search = document.getElementById("search");
const scroller = table.parentElement;

headers.forEach((header, column) =>
  header.addEventListener("click", () => {
    const order = header.getAttribute("aria-sort");
    const sort = { column, ascends: order === null ? column === 0 : order === "descending" };
    // Earlier sorts decide between equal marks.
    view.sorts = [...view.sorts.filter((each) => each.column !== column), sort];
    sortBy(sort);
    remember();
  })
);
search.addEventListener("input", () => {
  view.query = search.value;
  filter(view.query);
  drawMaps();
  remember();
});
document.addEventListener("click", (event) => {
  if (!event.target.closest("a")) return;
  view.scrolled = scroller.scrollTop;
  remember();
});
// A link within the page starts a new entry.
window.addEventListener("hashchange", remember);

search.hidden = false;
search.value = view.query;
view.sorts.filter(({ column }) => column < headers.length).forEach(sortBy);
filter(view.query);
scroller.scrollTop = view.scrolled;
window.addEventListener("resize", drawMaps);
for (const query of ["print", "(prefers-color-scheme: dark)"]) {
  window.matchMedia(query).addEventListener("change", drawMaps);
}
drawMaps();
