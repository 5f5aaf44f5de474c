
// Sends forms without leaving the page, so that a refusal loses nothing and stands beside its field.
//
// Every POST form is sent this way, unless it is marked data-plain. A template needs nothing more.
// It may mark the place for errors that name no field with data-errors, and say in data-kept what
// becomes of the typing while cairn does not answer. After a refusal the document hears "refused".
//
// A site that treats the answer its own way listens for "submit" on the document, prevents the
// default, and calls:
//   Forms.fields(form, button)         what the browser would send
//   Forms.send(form, address, fields)  gives { address } to go to, or { page }, or throws a Refusal
//   Forms.complain(form, refusal)      shows why, beside the field or else in the form

const Forms = (() => {
  /** The key of each form's request that got no answer. Its repeat must carry the same. */
  const unanswered = new WeakMap();

  function fields(form, button) {
    const all = new FormData(form);
    if (button?.name) all.set(button.name, button.value);
    return form.enctype === "multipart/form-data" ? all : new URLSearchParams(all);
  }

  async function refusalOf(response) {
    const said = await response.json().catch(() => null);
    const words = said?.html ? [...Server.parse(said.html).body.childNodes] : [Server.word("failed")];
    return new Refusal(words, { field: said?.field, status: response.status });
  }

  /** For a request that is no form, such as a file's. */
  async function post(address, body) {
    const response = await Server.ask(address, { method: "POST", body });
    if (!response.ok) throw await refusalOf(response);
    return response;
  }

  /** With `isFinal: false` the typing is still kept afterwards, as for a trial run. */
  async function send(form, address, body, { isFinal = true } = {}) {
    clearErrors(form);
    if (!unanswered.has(form)) unanswered.set(form, Server.keys.once ?? "");
    body.set("once", unanswered.get(form));
    try {
      const response = await post(address, body);
      const next = response.headers.get("Location");
      const answer = next ? { address: next } : { page: Server.parse(await response.text()) };
      unanswered.delete(form);
      if (isFinal) Typing.sent(form, body);
      return answer;
    } catch (error) {
      if (error.status) unanswered.delete(form);
      throw error;
    } finally {
      Clicks.raiseShield();
    }
  }

  function clearErrors(form) {
    for (const note of document.querySelectorAll(".error.passing")) {
      if ([form, null].includes(note.closest("form"))) note.remove();
    }
    for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
    form.querySelector("[data-errors]")?.replaceChildren();
  }

  function complain(sender, refusal) {
    if (!(refusal instanceof Refusal)) console.error(refusal);
    const name = Fields.formName(sender);
    const form = sender.isConnected ? sender : [...document.forms].find((it) => Fields.formName(it) === name);
    const note = Fields.added("p", "error passing", ...(refusal.words ?? [Server.word("failed")]));
    note.role = "alert";
    // A message begins with a capital, which the program's name does not take.
    note.classList.toggle("message", !note.textContent.startsWith("cairn"));
    if (refusal.status === 0 && Typing.fieldsOf(sender).length) note.append(" ", sender.dataset.kept ?? Server.word("kept"));
    const field = refusal.field && form?.querySelector(`[name="${CSS.escape(refusal.field)}"]:not([type=hidden])`);
    if (field) {
      field.setAttribute("aria-invalid", "true");
      Fields.putBelow(field, note);
      // She may have gone on to type in another.
      if (!document.activeElement.matches(Fields.TYPED)) field.focus({ preventScroll: true });
    } else if (form?.closest("main")) {
      (form.querySelector("[data-errors]") ?? form).append(note);
    } else {
      document.querySelector("main").prepend(note);
    }
    Fields.reveal(note);
    note.scrollIntoView({ block: "nearest" });
  }

  async function goTo(address) {
    await Typing.flush();
    const next = new URL(address, location.href);
    if (next.pathname + next.search !== location.pathname + location.search) return location.assign(next);
    // To the browser, another place in the same page is no reason to load it.
    history.replaceState(null, "", next);
    location.reload();
  }

  async function submit(form, button) {
    const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const body = fields(form, button);
    form.ariaBusy = "true";
    try {
      // After logging out it would be too late.
      await Typing.flush();
      const answer = await send(form, address, body);
      if (answer.address) return await goTo(answer.address);
      Morph.update(answer.page, ["body > main"]);
      scrollTo(0, 0);
    } catch (refusal) {
      // Only a new key lets it through after a restart.
      if (refusal.status === 409) await Server.page(location.href).then(Server.adopt, () => {});
      complain(form, refusal);
      document.dispatchEvent(new Event("refused"));
    }
    form.ariaBusy = "false";
  }

  addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || form.getAttribute("method") !== "post" || form.hasAttribute("data-plain")) return;
    event.preventDefault();
    if (form.ariaBusy !== "true") submit(form, event.submitter);
  });

  return { fields, post, send, complain, clearErrors };
})();
