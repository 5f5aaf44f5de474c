
// Edits to typing that are on their way to the server, for typing.js.
//
// They wait in the browser's storage, under their typist's name, only until the server has them.
// So they outlive a page that is closed, or a cairn that is stopped. Any tab may hand them in.

const Outbox = (() => {
  const { typist } = Server.keys;
  const PREFIX = `cairn-typing ${typist} `;
  const MAX_REQUEST_CHARS = 150_000;
  // A request that outlives its page may have 64 KB, and a character takes up to three bytes.
  const MAX_PARTING_CHARS = 20_000;
  /** For a browser whose storage is full or closed. */
  const unstored = new Map();

  /** It takes the place of the same writer's earlier edit. */
  function put(edit) {
    const [key, json] = [PREFIX + edit.writer, JSON.stringify(edit)];
    try {
      localStorage.setItem(key, json);
      unstored.delete(key);
    } catch {
      unstored.set(key, json);
    }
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
    return all.filter(([, json], at) => (size += json.length) <= MAX_REQUEST_CHARS || at === 0);
  }

  function remove(edits) {
    const now = waiting();
    for (const [key, json] of edits) {
      if (now.get(key) === json && !unstored.delete(key)) localStorage.removeItem(key);
    }
  }

  /** Gives the server's versions for these forms, or null if it did not take the edits. */
  async function handIn(forms) {
    const [edits, count] = [nextEdits(), waiting().size];
    const body = JSON.stringify({ typist, forms, edits: edits.map(([, json]) => JSON.parse(json)) });
    const response = await Server.ask("/typing", { method: "POST", body, keepalive: body.length < MAX_PARTING_CHARS }).catch(() => null);
    // She has logged out in another tab. The edits wait until she is back.
    if ([401, 409].includes(response?.status)) location.reload();
    if (!response?.ok) return null;
    remove(edits);
    return edits.length < count ? handIn(forms) : response.json().catch(() => null);
  }

  return { put, handIn, isEmpty: () => waiting().size === 0 };
})();
