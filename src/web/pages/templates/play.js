
// The game: follows its links without loading the page again, previews moves, and takes keys.
if (document.getElementById("play")) {
  const game = document.getElementById("play");
  const moves = () => [...game.querySelectorAll(".piece[href]")];
  const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  let isBusy = false;

  const preview = (piece) => {
    const changed = piece?.dataset.changes?.split(" ") ?? [];
    game.querySelectorAll(".piece").forEach((it, at) => it.classList.toggle("chosen", changed.includes(String(at))));
  };

  // The other language continues this game.
  const linkLanguage = () => {
    const [link, address] = [document.querySelector(".self a[lang]"), new URL(location.href)];
    address.searchParams.set("lang", link.lang);
    link.href = address;
  };

  const go = async (query) => {
    if (isBusy) return;
    isBusy = true;
    const wasTyping = document.activeElement.name === "move";
    try {
      const response = await Server.ask(query, { signal: AbortSignal.timeout?.(20000) });
      const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("play");
      // A screen reader announces only changes to a region that it already knows.
      const [said, saying] = [game, fresh].map((it) => it.querySelector("#said"));
      said.replaceChildren(...saying.childNodes);
      saying.replaceWith(said);
      game.replaceChildren(...fresh.childNodes);
      game.classList.toggle("moved", new URLSearchParams(query).has("move") && !game.querySelector(".error"));
      history.replaceState(null, "", response.url);
      linkLanguage();
      game.querySelector(wasTyping ? "[name=move]" : ".hinted")?.focus({ preventScroll: true });
    } catch (error) {
      // The top of the page says that cairn is gone. Anything else has a page of its own.
      if (!(error instanceof Refusal)) location.search = query;
    }
    isBusy = false;
  };

  // The nearest move in a direction; at the end of a row, the next in reading order.
  const neighbour = (from, [right, down]) => {
    const all = moves();
    if (!all.includes(from)) return all[0];
    const place = (piece) => piece.transform.baseVal[0].matrix;
    const cost = (piece) => {
      const [x, y] = [place(piece).e - place(from).e, place(piece).f - place(from).f];
      const ahead = x * right + y * down;
      return ahead > 0 && !(right && y) ? ahead + 3 * Math.abs(x * down) : Infinity;
    };
    const nearest = all.reduce((best, piece) => (cost(piece) < cost(best) ? piece : best));
    return cost(nearest) < Infinity ? nearest : (all[all.indexOf(from) + right] ?? from);
  };

  // A spot is far smaller than a finger, so a tap only aims, and large buttons do the rest.
  let isTouch = false;
  const aim = (spot) => {
    const pad = game.querySelector("#aim");
    game.querySelector(".aimed")?.classList.remove("aimed");
    spot.classList.add("aimed");
    pad.querySelector("a").setAttribute("href", spot.getAttribute("href"));
    pad.querySelector("b").textContent = spot.getAttribute("aria-label");
    pad.hidden = false;
    pad.scrollIntoView({ block: "nearest" });
  };

  const nearestSpot = ({ clientX, clientY }) => {
    const distance = (spot) => {
      const { x, y, width, height } = spot.querySelector("rect").getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    return moves().reduce((best, spot) => (distance(spot) < distance(best) ? spot : best));
  };

  game.addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  for (const kind of ["pointerover", "focusin"]) game.addEventListener(kind, (event) => preview(event.target.closest(".piece")));
  game.addEventListener("pointerleave", () => preview(null));
  game.addEventListener("click", (event) => {
    const direction = DIRECTIONS[event.target.dataset.direction];
    if (direction) return aim(neighbour(game.querySelector(".aimed"), direction));
    if (isTouch && event.target.closest("svg") && game.querySelector(".spot[href]")) {
      event.preventDefault();
      return aim(nearestSpot(event));
    }
    const query = event.target.closest("a")?.getAttribute("href");
    if (!query?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(query);
  });
  game.addEventListener("submit", (event) => {
    event.preventDefault();
    go(`?${new URLSearchParams(new FormData(event.target))}`);
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
    const direction = DIRECTIONS[event.key];
    if (direction && moves().length) {
      event.preventDefault();
      neighbour(document.activeElement, direction).focus();
    } else if (/^\d$/.test(event.key)) {
      game.querySelector("[name=move]")?.focus();
    } else if (/^[a-z]$/i.test(event.key)) {
      game.querySelector(`[data-key=${event.key.toLowerCase()}]`)?.click();
    }
  });
}
