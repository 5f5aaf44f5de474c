
// The notes that typing.js puts into a form: another version of a field, and "not saved yet".

const Notes = (() => {
  const placed = new Map();

  /** `choices` has an action for each button, under the name of its word. */
  function buttons(choices) {
    return Object.entries(choices).map(([word, act]) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "quiet", textContent: Server.word(word) });
      button.dataset.act = word;
      if (word === "discard") button.dataset.confirm = Server.word("sure");
      button.addEventListener("click", act);
      return button;
    });
  }

  function offer(field, heading, text, choices) {
    const [summary, listing, row] = ["summary", "pre", "p"].map((tag) => document.createElement(tag));
    summary.append(heading);
    listing.append(text);
    row.className = "files";
    row.append(...buttons(choices));
    const note = Fields.added("details", "other-version", summary, listing, row);
    Fields.putBelow(field, note);
    return note;
  }

  function notSaved(form, discard) {
    const hasButton = form.querySelector("button:not([hidden], [type=button])");
    const choices = hasButton ? { discard } : { save: () => form.requestSubmit(), discard };
    return form.appendChild(Fields.added("p", "not-saved files", Server.word("unsaved"), ...buttons(choices)));
  }

  /** `wanted` has a key for each note that the page should have, with what puts it there. */
  function show(wanted) {
    for (const [key, note] of placed) {
      if (wanted.has(key) && note.isConnected) continue;
      note.remove();
      placed.delete(key);
    }
    for (const [key, place] of wanted) if (!placed.has(key)) placed.set(key, place());
  }

  return { offer, notSaved, show };
})();
