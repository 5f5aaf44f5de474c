
// Keeps what is typed into a form until the form is sent. The server's side is typing.rs.
//
// Every named field of every POST form takes part, except passwords. A template may add:
//   data-keep="no"       on a form or a field: it is not kept
//   data-keep="quietly"  on a form: typing that comes back gets no "not saved yet"
//   data-keep="latest"   on a field: no other version of it is offered
// and a script may call:
//   Typing.replace(field, text)  puts other text there, and leaves the present one to hand
//   Typing.set(field, text)      as if she had typed it
//
// An edit waits in the browser's storage, under its typist's name, only until the server has it.

const Typing = (() => {
  const { typist, local } = Server.keys;
  const PREFIX = `cairn-typing ${typist} `;
  const PAUSE_MS = local ? 250 : 2000;
  const MAX_CHARS = 150_000;
  // A request that outlives its page may have 64 KB, and a character takes up to three bytes.
  const MAX_PARTING_CHARS = 20_000;

  /** The text that this tab shows in each field, by `keyOf`. One that it only found is `isBorrowed`. */
  const shown = new Map();
  /** The server's versions, by form. */
  const known = new Map();
  /** For a browser whose storage is full or closed. */
  const unstored = new Map();
  const notes = new Map();
  let clock = 0;

  const isKept = (field) =>
    Boolean(typist && field.name) && field.matches(Fields.TYPED) && field.type !== "password" && !field.readOnly &&
    field.form?.getAttribute("method") === "post" && !field.closest("[data-keep=no]");
  const fieldsOf = (root) => [...root.querySelectorAll(Fields.TYPED)].filter(isKept);
  const keyOf = (field) => `${Fields.formName(field.form)} ${field.name}`;
  const idOf = (version) => [version.writer, version.at];

  function hash(text) {
    let sum = 0;
    for (const character of text) sum = (Math.imul(sum, 31) + character.codePointAt(0)) | 0;
    return `${text.length}:${sum}`;
  }

  // ----- Edits on their way to the server

  function post(edit) {
    const [key, json] = [PREFIX + edit.writer, JSON.stringify(edit)];
    try {
      localStorage.setItem(key, json);
      unstored.delete(key);
    } catch {
      unstored.set(key, json);
    }
    timer ??= setTimeout(exchange, PAUSE_MS);
  }

  function waiting() {
    try {
      return new Map([...Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX)), ...unstored]);
    } catch {
      return new Map(unstored);
    }
  }

  /** Those that fit in one request. */
  function nextEdits() {
    const all = [...waiting()].sort(([, a], [, b]) => JSON.parse(a).at - JSON.parse(b).at);
    let size = 0;
    return all.filter(([, json], at) => (size += json.length) <= MAX_CHARS || at === 0);
  }

  function confirm(edits) {
    const now = waiting();
    for (const [key, json] of edits) {
      if (now.get(key) === json && !unstored.delete(key)) localStorage.removeItem(key);
    }
  }

  async function exchangeOnce() {
    const edits = nextEdits();
    const forms = [...new Set(fieldsOf(document).map((field) => Fields.formName(field.form)))];
    if (!edits.length && !forms.length) return false;
    const body = JSON.stringify({ typist, forms, edits: edits.map(([, json]) => JSON.parse(json)) });
    const response = await Server.ask("/typing", { method: "POST", body, keepalive: body.length < MAX_PARTING_CHARS });
    // Somebody else has logged in, in another tab. The edits wait for their typist.
    if (response.status === 409) location.reload();
    if (!response.ok) return false;
    const versions = await response.json();
    const isMore = edits.length < waiting().size && edits.length > 0;
    confirm(edits);
    for (const form of forms) known.set(form, versions.filter((version) => version.form === form));
    clock = Math.max(clock, ...versions.map((version) => version.at));
    return isMore;
  }

  let timer = null;
  let exchanging = Promise.resolve();
  /** Hands in the edits, and learns of other tabs' versions. It never fails. */
  function exchange() {
    clearTimeout(timer);
    timer = null;
    exchanging = exchanging.then(async () => {
      try {
        while (await exchangeOnce());
      } catch {
        // The edits wait for the next try.
      }
      bringBack();
    });
    return exchanging;
  }

  // ----- This tab's own versions

  function newEdit(field, text, drops) {
    const writer = crypto.getRandomValues(new Uint32Array(2)).join("-");
    return { form: Fields.formName(field.form), field: field.name, writer, text, drops, base: hash(Fields.served(field)) };
  }

  function stamp(edit) {
    clock = edit.at = Math.max(Date.now(), clock + 1);
    post(edit);
  }

  function drop(field, versions) {
    const form = Fields.formName(field.form);
    known.set(form, known.get(form)?.filter((version) => !versions.includes(version)));
    stamp(newEdit(field, null, versions.map(idOf)));
  }

  function forget(field) {
    const own = shown.get(keyOf(field));
    shown.delete(keyOf(field));
    if (!own) return;
    known.set(own.form, known.get(own.form)?.filter((version) => version.writer !== own.writer));
    stamp(own.isBorrowed ? newEdit(field, null, [idOf(own)]) : { ...own, text: null });
  }

  function record(field) {
    if (field.value === Fields.served(field)) return forget(field);
    if (field.value.length > MAX_CHARS) return;
    let own = shown.get(keyOf(field));
    if (!own || own.isBorrowed) own = { ...newEdit(field, null, own ? [idOf(own)] : []), isBack: own?.isBack };
    own.text = field.value;
    shown.set(keyOf(field), own);
    stamp(own);
  }

  let isBringingBack = false;
  /** Other scripts hear of it, as if it had been typed. */
  function fill(field, text) {
    if (field.value === text) return;
    field.value = text;
    isBringingBack = true;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    isBringingBack = false;
  }

  function set(field, text) {
    fill(field, text);
    if (isKept(field)) record(field);
  }

  function replace(field, text) {
    if (isKept(field)) {
      record(field);
      const left = shown.get(keyOf(field));
      shown.delete(keyOf(field));
      if (left) known.set(left.form, [...(known.get(left.form) ?? []).filter((it) => it.writer !== left.writer), left]);
    }
    set(field, text);
    showNotes();
  }

  /** The form was taken with these `fields`. What has been typed since then is still kept. */
  function sent(form, fields) {
    for (const field of form.querySelectorAll(Fields.TYPED)) {
      if (field.type === "password" || fields.get(field.name) !== field.value) continue;
      if (isKept(field)) forget(field);
      Fields.markServed(field);
    }
    showNotes();
  }

  // ----- Bringing versions back

  /** The newest first. */
  function othersOf(field) {
    const own = shown.get(keyOf(field));
    const isOwn = (version) =>
      own?.isBorrowed ? version.writer === own.writer && version.at === own.at
        : version.writer === own?.writer || own?.drops.some(([writer, at]) => writer === version.writer && at === version.at);
    const all = known.get(Fields.formName(field.form)) ?? [];
    return all.filter((version) => version.field === field.name && !isOwn(version)).sort((a, b) => b.at - a.at);
  }

  /** Those that have had their one chance to be filled unasked. */
  const visited = new WeakSet();
  function bringBackInto(field) {
    const served = Fields.served(field);
    if (shown.get(keyOf(field))?.text === served) forget(field);
    if (visited.has(field)) return;
    const own = shown.get(keyOf(field));
    if (own && field.value === served) {
      fill(field, own.text);
      own.isBack = true;
      Fields.reveal(field);
    }
    if (!known.get(Fields.formName(field.form))) return;
    visited.add(field);
    const saved = othersOf(field).filter((version) => version.text === served);
    if (saved.length) drop(field, saved);
    // Typing over something that has since been saved anew is only offered.
    const newest = othersOf(field).find((version) => version.base === hash(served));
    const isChoice = !field.options || [...field.options].some((option) => option.value === newest?.text);
    if (own || !newest || !isChoice) return;
    shown.set(keyOf(field), { ...newest, isBorrowed: true, isBack: true });
    fill(field, newest.text);
    Fields.reveal(field);
  }

  function bringBack() {
    // A list of fields may grow as its last one is filled.
    const done = new Set();
    for (let fresh; (fresh = fieldsOf(document).filter((field) => !done.has(field))).length; ) {
      for (const field of fresh) {
        done.add(field);
        bringBackInto(field);
      }
    }
    showNotes();
  }

  function button(word, act) {
    const made = Object.assign(document.createElement("button"), { type: "button", className: "quiet", textContent: Server.word(word) });
    made.dataset.act = word;
    made.addEventListener("click", () => (act(), showNotes()));
    return made;
  }

  function offer(heading, text, ...buttons) {
    const [summary, listing, choices] = ["summary", "pre", "p"].map((tag) => document.createElement(tag));
    summary.append(heading);
    listing.append(text);
    choices.className = "files";
    choices.append(...buttons);
    return Fields.added("details", "other-version", summary, listing, choices);
  }

  function offerVersion(field, version) {
    const when = new Date(version.at).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    const discard = () => drop(field, othersOf(field).filter((it) => it.text === version.text));
    const use = () => (discard(), replace(field, version.text));
    return offer(`${Server.word("other")} (${when})`, version.text, button("use", use), button("discard", discard));
  }

  function offerSaved(field) {
    const served = Fields.served(field);
    return offer(Server.word("saved"), served, button("use", () => replace(field, served)));
  }

  function notSavedNote(form) {
    const discard = () => fieldsOf(form).forEach((field) => set(field, Fields.served(field)));
    const save = form.querySelector("button:not([hidden], [type=button])") ? [] : [button("save", () => form.requestSubmit())];
    return Fields.added("p", "not-saved files", Server.word("unsaved"), ...save, button("discard", discard));
  }

  /** Each note that the page should have: what it says, where it goes, and how it is made. */
  function* wantedNotes() {
    for (const field of fieldsOf(document)) {
      const own = shown.get(keyOf(field));
      const { form } = field;
      if (own?.isBack && !form.matches("[data-keep=quietly]")) {
        yield [Fields.formName(form), () => form.appendChild(notSavedNote(form))];
      }
      if (field.options || field.closest("[data-keep=latest]")) continue;
      const below = (note) => (Fields.putBelow(field, note), note);
      const served = Fields.served(field);
      if (own && own.base !== hash(served) && served.trim()) yield [`${keyOf(field)} saved ${served}`, () => below(offerSaved(field))];
      for (const version of othersOf(field).reverse()) {
        if (!version.text.trim() || [field.value, served].includes(version.text)) continue;
        yield [`${keyOf(field)} other ${version.text}`, () => below(offerVersion(field, version))];
      }
    }
  }

  function showNotes() {
    const wanted = new Map(wantedNotes());
    for (const [key, note] of notes) {
      if (wanted.has(key) && note.isConnected) continue;
      note.remove();
      notes.delete(key);
    }
    for (const [key, place] of wanted) if (!notes.has(key)) notes.set(key, place());
  }

  /** For a page that has just been loaded or changed. Its new forms are busy until it is done. */
  async function restore() {
    bringBack();
    const fields = fieldsOf(document).filter((field) => !visited.has(field));
    if (!fields.length && !waiting().size) return;
    const forms = new Set(fields.map((field) => field.form));
    for (const form of forms) form.toggleAttribute("data-restoring", true);
    await exchange();
    for (const form of forms) form.removeAttribute("data-restoring");
  }

  const flush = () => (waiting().size ? exchange() : exchanging);

  if (typist) {
    addEventListener("input", ({ target }) => !isBringingBack && isKept(target) && record(target));
    addEventListener("change", ({ target }) => target.options && isKept(target) && record(target));
    addEventListener("focusout", flush);
    addEventListener("focus", exchange);
    addEventListener("pagehide", flush);
    document.addEventListener("visibilitychange", () => (document.hidden ? flush() : exchange()));
    // By then the site's own scripts listen.
    addEventListener("DOMContentLoaded", restore);
  }

  return { restore, flush, sent, set, replace, keyOf, isKept, fieldsOf };
})();
