
// Shows what comes of a problem's description while she types it. The server's side is description.rs.

const Preview = (() => {
  const PAUSE_MS = 200;
  const SENT = /^(description|batch|(test|example)\d+)$/;
  /** What each preview was last asked to show. */
  const asked = new WeakMap();
  let timer;

  async function refresh() {
    const preview = document.getElementById("preview");
    if (!preview) return;
    const fields = [...Forms.fields(preview.closest("form"))].filter(([name]) => SENT.test(name));
    const body = new URLSearchParams([...fields, ["problem", preview.dataset.problem]]);
    const request = String(body);
    if (asked.get(preview) === request) return;
    asked.set(preview, request);
    const html = await Forms.post(preview.dataset.address, body).then((response) => response.text(), () => null);
    // She has typed more meanwhile.
    if (asked.get(preview) !== request) return;
    if (html === null) asked.delete(preview);
    preview.replaceChildren(...Server.parse(html ?? "").body.childNodes);
  }

  addEventListener("input", ({ target }) => {
    if (!SENT.test(target.name)) return;
    // The preview takes over from the note of a refusal.
    if (target.name === "description" && target.hasAttribute("aria-invalid")) Forms.clearErrors(target.form);
    clearTimeout(timer);
    timer = setTimeout(refresh, PAUSE_MS);
  });

  addEventListener("click", ({ target }) => {
    const button = target.closest("[data-describe]");
    if (!button) return;
    const field = button.form.elements.description;
    // Each is a whole description, so it takes the place of hers, which she can bring back.
    const put = field.value.trim() ? Typing.replace : Typing.set;
    put(field, button.dataset.describe);
    field.focus();
  });

  addEventListener("DOMContentLoaded", refresh);

  return { refresh };
})();
