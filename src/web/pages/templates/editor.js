
// A problem's editor: its keys, its line numbers, and what it is opened with.
// What it shows is what is sent: a file is only ever read into it.

const INDENT = "    ";
const LANGUAGE_PAUSE_MS = 500;
const form = document.getElementById("send");
const source = form?.elements.source;

// Earlier releases kept a draft only in the browser.
function takeOverOldDraft() {
  try {
    const fields = new Map(JSON.parse(localStorage[form.dataset.oldDraft] ?? "[]"));
    if (fields.get("source")) Typing.replace(source, fields.get("source"));
    localStorage.removeItem(form.dataset.oldDraft);
  } catch {
    // A browser that keeps nothing has none.
  }
}

function numberLines(marked) {
  const gutter = source.previousElementSibling;
  const lines = source.value.split("\n").map((_, at) => `${at + 1}\n`);
  const mark = Object.assign(document.createElement("mark"), { textContent: lines[marked - 1] ?? "" });
  gutter.replaceChildren(...(marked ? [lines.slice(0, marked - 1).join(""), mark, lines.slice(marked).join("")] : [lines.join("")]));
  gutter.scrollTop = source.scrollTop;
}

// Unlike setting the value, this can be undone with Ctrl-Z.
function insert(text, from = source.selectionStart, to = source.selectionEnd) {
  source.setSelectionRange(from, to);
  if (!document.execCommand(text ? "insertText" : "delete", false, text)) source.setRangeText(text, from, to, "end");
}

function goToLine(number) {
  const lines = source.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  source.focus();
  source.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  source.scrollTop = (source.scrollHeight * (number - 4)) / Math.max(lines.length, source.rows);
  numberLines(number);
}

let tabLeaves = false;
function edit(event) {
  const { value, selectionStart: start, selectionEnd: end } = source;
  const lineStart = value.slice(0, start).lastIndexOf("\n") + 1;
  const before = value.slice(lineStart, start);
  const leaves = tabLeaves;
  if (event.key !== "Shift") tabLeaves = event.key === "Escape";
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Tab" && !leaves && (event.shiftKey || start !== end)) {
    const lines = value.slice(lineStart, end);
    const moved = event.shiftKey ? lines.replace(/^( {1,4}|\t)/gm, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (moved !== lines) insert(moved, lineStart);
    if (start !== end) source.setSelectionRange(lineStart, lineStart + moved.length);
  } else if (event.key === "Tab" && !leaves) {
    insert(INDENT);
  } else if (event.key === "Enter") {
    insert(`\n${before.match(/^[ \t]*/)[0]}${/([{:]|\bbegin)\s*$/i.test(before) ? INDENT : ""}`);
  } else if (event.key === "}" && /^ {4,}$/.test(before)) {
    insert("}", start - INDENT.length);
  } else {
    return;
  }
  event.preventDefault();
}

/** The server reads files and tells languages apart, in the same way as when it judges. */
async function readOnServer(given) {
  const fields = new FormData();
  for (const [name, value] of Object.entries({ csrf: form.elements.csrf.value, ...given })) fields.set(name, value);
  return (await Forms.post(`${form.getAttribute("action")}/read`, fields)).json();
}

/** The whole program has been replaced since its language was chosen. */
let isLanguageInDoubt = false;

async function followLanguage() {
  const { language } = form.elements;
  const [chosen, code] = [language.value, source.value];
  if (!isLanguageInDoubt || !chosen || !code.trim()) return;
  const found = await readOnServer({ source: code, language: chosen }).catch(() => null);
  if (found && isLanguageInDoubt && language.value === chosen) Typing.set(language, found.language);
  // A first line may not tell, but a few do.
  if (found && source.value === code && code.trim().split("\n").length > 5) isLanguageInDoubt = false;
}

async function openFile() {
  const { file, language } = form.elements;
  const [chosen] = file.files;
  if (!chosen) return;
  Forms.clearErrors(form);
  form.ariaBusy = "true";
  try {
    const opened = await readOnServer({ file: chosen });
    Typing.replace(source, opened.source);
    Typing.set(language, opened.language);
    isLanguageInDoubt = false;
  } catch (refusal) {
    refusal.field ??= "file";
    Forms.complain(form, refusal);
  }
  file.value = "";
  form.ariaBusy = "false";
}

function beforeChange() {
  const kept = source.value.slice(0, source.selectionStart) + source.value.slice(source.selectionEnd);
  if (!kept.trim()) isLanguageInDoubt = true;
}

let pause;
function afterChange() {
  numberLines();
  clearTimeout(pause);
  pause = setTimeout(followLanguage, LANGUAGE_PAUSE_MS);
}

if (source) {
  takeOverOldDraft();
  numberLines();
  form.elements.file.addEventListener("change", openFile);
  form.elements.language.addEventListener("change", () => (isLanguageInDoubt = false));
  source.addEventListener("beforeinput", beforeChange);
  source.addEventListener("input", afterChange);
  source.addEventListener("switched", () => (isLanguageInDoubt = true));
  source.addEventListener("scroll", () => (source.previousElementSibling.scrollTop = source.scrollTop));
  source.addEventListener("keydown", edit);
  document.addEventListener("click", ({ target }) => target.dataset?.line && goToLine(Number(target.dataset.line)));
}
