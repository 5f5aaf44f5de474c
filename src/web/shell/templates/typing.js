
// Keeps what is typed into a form until the form is sent. The server's side is typing.rs.
//
// Every named field of every POST form takes part, except passwords. A template may add:
//   data-keep="no"       on a form or a field: it is not kept
//   data-keep="quietly"  on a form: typing that comes back gets no "not saved yet"
//   data-keep="latest"   on a field: no other version of it is offered
// and a script may call:
//   Typing.replace(field, text)  puts other text there, and leaves the present one to hand
//   Typing.set(field, text)      as if she had typed it
// A field hears "switched" when she has taken another version of it.

const Typing = (() => {
  const { typist, local } = Server.keys;
  const PAUSE_MS = local ? 250 : 2000;
  const MAX_CHARS = 150_000;

  /** The text that this tab shows in each field, by `keyOf`. One that it only found is `isBorrowed`. */
  const shown = new Map();
  /** The server's versions, by form. */
  const known = new Map();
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

  let timer = null;
  let exchanging = Promise.resolve();
  /** Hands in the edits, and learns of other tabs' versions. */
  function exchange() {
    clearTimeout(timer);
    timer = null;
    exchanging = exchanging.then(async () => {
      const forms = [...new Set(fieldsOf(document).map((field) => Fields.formName(field.form)))];
      if (!forms.length && Outbox.isEmpty()) return;
      const versions = await Outbox.handIn(forms);
      if (!versions) return;
      for (const form of forms) known.set(form, versions.filter((version) => version.form === form));
      clock = Math.max(clock, ...versions.map((version) => version.at));
      bringBack();
    }).catch(console.error);
    return exchanging;
  }

  // ----- This tab's own versions

  function newEdit(field, text, drops) {
    const writer = crypto.getRandomValues(new Uint32Array(2)).join("-");
    return { form: Fields.formName(field.form), field: field.name, writer, text, drops, base: hash(Fields.served(field)) };
  }

  function stamp(edit) {
    clock = edit.at = Math.max(Date.now(), clock + 1);
    Outbox.put(edit);
    timer ??= setTimeout(exchange, PAUSE_MS);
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
      const [taken, typed] = [fields.get(field.name), field.value];
      if (field.type === "password" || typeof taken !== "string") continue;
      if (isKept(field)) forget(field);
      Fields.markServed(field, taken);
      if (field.value !== typed) field.value = typed;
      if (isKept(field)) record(field);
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

  function switchTo(field, text) {
    replace(field, text);
    field.dispatchEvent(new Event("switched"));
  }

  function offerVersion(field, version) {
    const when = new Date(version.at).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    const discard = () => {
      drop(field, othersOf(field).filter((it) => it.text === version.text));
      showNotes();
    };
    const use = () => {
      discard();
      switchTo(field, version.text);
    };
    return Notes.offer(field, `${Server.word("other")} (${when})`, version.text, { use, discard });
  }

  function discardAll(form) {
    for (const field of fieldsOf(form)) set(field, Fields.served(field));
    showNotes();
  }

  function showNotes() {
    const wanted = new Map();
    for (const field of fieldsOf(document)) {
      const [key, served, form] = [keyOf(field), Fields.served(field), field.form];
      const own = shown.get(key);
      if (own?.isBack && !form.matches("[data-keep=quietly]")) {
        wanted.set(Fields.formName(form), () => Notes.notSaved(form, () => discardAll(form)));
      }
      if (field.options || field.closest("[data-keep=latest]")) continue;
      if (own && own.base !== hash(served) && served.trim()) {
        wanted.set(`${key} saved ${served}`, () => Notes.offer(field, Server.word("saved"), served, { use: () => switchTo(field, served) }));
      }
      for (const version of othersOf(field).reverse()) {
        const isWorthOffering = version.text.trim() && version.text !== field.value && version.text !== served;
        if (isWorthOffering) wanted.set(`${key} other ${version.text}`, () => offerVersion(field, version));
      }
    }
    Notes.show(wanted);
  }

  /** For a page that has just been loaded or changed. Its new forms are busy until it is done. */
  async function restore() {
    bringBack();
    const fields = fieldsOf(document).filter((field) => !visited.has(field));
    if (!fields.length && Outbox.isEmpty()) return;
    const forms = new Set(fields.map((field) => field.form));
    for (const form of forms) form.toggleAttribute("data-restoring", true);
    await exchange();
    for (const form of forms) form.removeAttribute("data-restoring");
  }

  const flush = () => (Outbox.isEmpty() ? exchanging : exchange());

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
