
// Runs and submissions that stay on the problem's page, with their outcome brought into view.

const outcome = document.getElementById("outcome");

function showRun(page, button) {
  outcome.replaceChildren(...page.getElementById("outcome").childNodes);
  if (button.name !== "run" && form.elements.input) Typing.set(form.elements.input, page.getElementById("input").value);
  markOutdated(false);
  numberLines(Number(outcome.querySelector("[data-line]")?.dataset.line));
  outcome.scrollIntoView({ block: "nearest" });
}

function markOutdated(isOutdated) {
  const note = document.getElementById("outdated");
  if (note) note.hidden = !isOutdated;
}

/** A result grows as it is judged. It is followed until she turns to something else. */
let isWatchingResult = false;

function showResult() {
  if (!isWatchingResult) return;
  const result = document.getElementById("result");
  const reasons = result.querySelectorAll(":scope > :is(.message, .hint), .case > p");
  // The last wins where there is no room for all.
  for (const part of [...[...reasons].slice(0, 4).reverse(), result.querySelector(".verdict")]) part?.scrollIntoView({ block: "nearest" });
}

async function submitProgram(fields) {
  const { address } = await Forms.send(form, form.getAttribute("action"), fields, { isFinal: false });
  // The input and the language are still hers to come back to.
  Typing.sent(form, new Map([["source", fields.get("source")]]));
  // This page follows only a new try.
  if (address?.includes("?earlier=")) return location.assign(address);
  isWatchingResult = true;
  await followNow();
  showResult();
}

async function send(event) {
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  isWatchingResult = false;
  const button = event.submitter;
  try {
    if (source) await followLanguage();
    const fields = Forms.fields(form, button);
    if (button?.name) {
      showRun((await Forms.send(form, form.getAttribute("action"), fields, { isFinal: false })).page, button);
    } else {
      outcome?.replaceChildren();
      await submitProgram(fields);
    }
  } catch (refusal) {
    outcome?.replaceChildren();
    Forms.complain(form, refusal);
  }
  form.ariaBusy = "false";
}

if (form) {
  form.addEventListener("submit", send);
  form.addEventListener("input", () => markOutdated(true));
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    (form.elements.input?.value.trim() ? form.elements.run : form.querySelector("[name=test], [name=run]"))?.click();
  });
  document.addEventListener("updated", showResult);
  for (const kind of ["wheel", "touchmove", "pointerdown", "keydown"]) addEventListener(kind, () => (isWatchingResult = false), { passive: true });
}
