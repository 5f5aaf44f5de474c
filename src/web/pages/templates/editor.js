
// A problem's page: the editor, its draft, and runs and submissions that stay on the page.

const INDENT = "    ";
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

async function openFile() {
  const { file, language } = form.elements;
  const [chosen] = file.files;
  const ending = chosen?.name.split(".").pop().toLowerCase();
  const known = [...language.options].find((option) => option.dataset.endings?.split(" ").includes(ending));
  if (!known || chosen.size > 1 << 17) return;
  const text = await chosen.text();
  // Any other encoding is sent as the file that it is.
  if (/[\0\ufffd]/.test(text)) return;
  file.value = "";
  Typing.replace(source, text);
  Typing.set(language, known.value);
}

function showRun(page, button) {
  const outcome = document.getElementById("outcome");
  outcome.replaceChildren(...page.getElementById("outcome").childNodes);
  if (button.name !== "run" && form.elements.input) Typing.set(form.elements.input, page.getElementById("input").value);
  numberLines(Number(outcome.querySelector("[data-line]")?.dataset.line));
  outcome.scrollIntoView({ block: "nearest" });
}

async function send(event) {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  const fields = Forms.fields(form, event.submitter);
  const isRun = Boolean(event.submitter?.name);
  if (form.elements.file.files.length) fields.delete("source");
  // Only a run takes the input, so it stays a draft.
  if (!isRun) fields.delete("input");
  form.ariaBusy = "true";
  try {
    const answer = await Forms.send(form, form.getAttribute("action"), fields, { isFinal: !isRun });
    if (isRun) {
      showRun(answer.page, event.submitter);
    } else {
      document.getElementById("outcome")?.replaceChildren();
      await followNow();
      document.getElementById("result").scrollIntoView({ block: "nearest" });
    }
  } catch (refusal) {
    Forms.complain(form, refusal);
  }
  form.ariaBusy = "false";
}

form?.addEventListener("submit", send);
if (source) {
  takeOverOldDraft();
  numberLines();
  form.elements.file.addEventListener("change", openFile);
  source.addEventListener("input", () => numberLines());
  source.addEventListener("scroll", () => (source.previousElementSibling.scrollTop = source.scrollTop));
  source.addEventListener("keydown", edit);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    (form.elements.input?.value.trim() ? form.elements.run : form.querySelector("[name=test], [name=run]"))?.click();
  });
  document.addEventListener("click", ({ target }) => target.dataset?.line && goToLine(Number(target.dataset.line)));
}
