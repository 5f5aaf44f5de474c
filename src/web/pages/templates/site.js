
// Keeps a page up to date: fetches it again, and updates the elements marked data-live that changed.

const WAITING_MS = 700;
const USUAL_MS = 3000;

const live = (page) => page.querySelectorAll("[data-live]");
// A form's `id` may be one of its fields.
const idOf = (element) => element.getAttribute("id");
const known = new Map([...live(document)].map((element) => [idOf(element), element.innerHTML]));
let tag = null;
// The server's clock, less this computer's.
let skew = null;

function update(page) {
  const changed = [...live(page)].filter((fresh) => known.get(idOf(fresh)) !== fresh.innerHTML);
  for (const fresh of changed) known.set(idOf(fresh), fresh.innerHTML);
  Morph.update(page, changed.map((fresh) => `#${CSS.escape(idOf(fresh))}`));
  if (changed.length) document.dispatchEvent(new Event("updated"));
}

async function refresh() {
  const response = await Server.ask(location.href, {
    headers: tag ? { "If-None-Match": tag } : {},
    redirect: "manual",
    signal: AbortSignal.timeout?.(20000),
  });
  // The visitor is logged out, and the login page says why.
  if (response.type === "opaqueredirect") return location.reload();
  // The header has whole seconds, so only a large change is believed.
  const seen = Date.parse(response.headers.get("Date")) + 500 - Date.now();
  if (skew === null || Math.abs(seen - skew) > 2000) skew = seen;
  if (response.status >= 500) return Server.showTrouble(Server.word("offline"));
  if (!response.ok) return;
  update(Server.parse(await response.text()));
  tag = response.headers.get("ETag");
}

let following;
async function followNow() {
  clearTimeout(following);
  if (!document.hidden) {
    // The top of the page says what went wrong.
    await refresh().catch(() => {});
    countDown();
  }
  const pause = document.querySelector(".waiting") ? WAITING_MS : USUAL_MS;
  clearTimeout(following);
  following = setTimeout(followNow, pause);
}

function countDown() {
  const clock = document.querySelector("[data-until]");
  if (!clock || skew === null) return;
  const left = Math.max(0, Math.floor((clock.dataset.until - Date.now() - skew) / 1000));
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const hours = Math.floor(left / 3600);
  clock.textContent = hours < 100 ? `${hours}:${two(left / 60)}:${two(left)}` : "";
}

if (document.body.classList.contains("live")) {
  setInterval(countDown, 250);
  // The rest of the form may have been saved, or what it names may have changed.
  document.addEventListener("refused", followNow);
  followNow();
}
