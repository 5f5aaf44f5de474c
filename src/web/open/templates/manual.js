
// Points by hand: keeps the keys on the student that they were meant for, and moves through the
// cells of the term's table.

/** From a click on a link until the next page, a key would mark the student whom she is leaving. */
let isLeaving = false;
addEventListener("click", ({ target }) => {
  if (!target.closest("a[aria-keyshortcuts]")) return;
  isLeaving = true;
  // A refusal keeps her on this page.
  if (waiting) queue.then((isSaved) => (isLeaving = isSaved));
});

/** She is told of such a key on the page that follows. */
const DROPPED = "cairn-dropped-key";
addEventListener("pageshow", () => {
  isLeaving = false;
  const words = document.getElementById("manual")?.dataset.dropped;
  if (words && sessionStorage.getItem(DROPPED)) tell(words);
  sessionStorage.removeItem(DROPPED);
});

addEventListener(
  "keydown",
  (event) => {
    if (!/^\d$/.test(event.key) || event.target.matches(FIELDS) || !document.getElementById("manual")) return;
    // A digit that means nothing here would pass for the start of a word, and her next ones be lost.
    const isUnused = !document.querySelector(`[aria-keyshortcuts="${event.key}"]`);
    if (isUnused || isLeaving || event.repeat) event.stopPropagation();
    if (isLeaving) sessionStorage.setItem(DROPPED, event.key);
  },
  { capture: true },
);

// Her next key is a command again.
document.addEventListener("submit", ({ target }) => {
  if (target.matches(".manual .new-deduction, .manual .change-deduction")) document.activeElement.blur();
});

function moveInColumn(field, step) {
  const column = [...document.querySelectorAll(".hand-mark")].filter((form) => form.action === field.form.action);
  const next = column[column.indexOf(field.form) + step]?.elements.mark;
  // Leaving a field saves it.
  field.blur();
  (next ?? field).focus();
  next?.select();
}

addEventListener("keydown", (event) => {
  const step = { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && event.target.matches(".hand-mark [name=mark]")) {
    event.preventDefault();
    moveInColumn(event.target, step);
  } else if (event.key === "Enter" && event.target.name === "group_points") {
    event.preventDefault();
    event.target.blur();
  }
});
