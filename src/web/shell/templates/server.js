
// Talks to cairn, and says so at the top of the page when it cannot.
//
//   Server.ask(address, options)  as `fetch`, but throws a Refusal if cairn is gone or was restarted
//   Server.page(address)          the page at that address, as a document
//   Server.adopt(page)            takes the keys of a page whose parts are about to be shown
//   Server.word(name)             a sentence from the frame, in the page's language

/** Why a request came to nothing. `words` are nodes or strings, and `field` is a name in its form. */
class Refusal extends Error {
  constructor(words, { field = null, status = 0 } = {}) {
    super();
    Object.assign(this, { words, field, status });
  }
}

const Server = (() => {
  const keys = document.body.dataset;
  const word = (name) => document.getElementById("words").dataset[name];
  const parse = (html) => new DOMParser().parseFromString(html, "text/html");

  function showTrouble(words) {
    const notice = document.getElementById("offline");
    if (notice.textContent !== words) notice.textContent = words;
    notice.hidden = !words;
  }

  async function ask(address, options = {}) {
    const headers = { "Cairn-Script": "yes", ...options.headers };
    const response = await fetch(address, { ...options, headers }).catch(() => null);
    if (response && !response.headers.has("Cairn-Key")) {
      showTrouble("");
      return response;
    }
    const trouble = word(response ? "restarted" : "offline");
    showTrouble(trouble);
    // A contest's page recovers by itself, so what stays in a form must still be true then.
    throw new Refusal([response || keys.local ? trouble : word("unanswered")]);
  }

  async function page(address) {
    return parse(await (await ask(address)).text());
  }

  function adopt(fresh) {
    const { once, typist } = fresh.body.dataset;
    if (!once) return;
    // Somebody else has logged in, in another tab.
    if (typist !== keys.typist) return location.reload();
    keys.once = once;
  }

  // They have done their work. Asking for the language again would undo a choice in another tab.
  const here = new URL(location.href);
  for (const name of ["key", "ticket", "lang"]) here.searchParams.delete(name);
  history.replaceState(null, "", here);

  // The browser would show it as it was left, perhaps to the next person.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  return { ask, page, adopt, parse, word, showTrouble, keys };
})();
