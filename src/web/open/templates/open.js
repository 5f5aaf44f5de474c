
// The teacher's pages: sends forms and files without leaving the page, and knows the keys.

const FOLLOW_MS = 400;
const UPLOADS_AT_ONCE = 4;
const FIELDS = "input, textarea, select";

const say = (state) => {
  const status = document.getElementById("status");
  status.textContent = status.dataset[state] ?? "";
};

// Without an address, it shows this page as it is now.
async function show(address = location.pathname) {
  const response = await Server.ask(address);
  display(Server.parse(await response.text()), response.url);
}

function display(page, address) {
  const hadFocus = document.activeElement !== document.body;
  const isElsewhere = new URL(address).pathname !== location.pathname;
  if (isElsewhere) history.pushState(null, "", address);
  document.title = page.title;
  Morph.update(page, [".bar", "body > main"]);
  if (isElsewhere) scrollTo(0, 0);
  if (hadFocus && document.activeElement === document.body) {
    document.querySelector("#queue .question button, #settled a")?.focus({ preventScroll: true });
  }
  makeSortable();
  follow();
}

// One thing at a time, so that each is sent with the version that the last one left.
let queue = Promise.resolve();
let waiting = 0;
function enqueue(form, work) {
  waiting += 1;
  document.body.classList.add("busy");
  queue = queue.then(async () => {
    say("saving");
    try {
      await work();
      say("saved");
      return true;
    } catch (error) {
      say("");
      // The files have changed, or the rest of the form was saved.
      if (error.status === 409 || error.field) await show().catch(() => {});
      Forms.complain(form, error);
      return false;
    } finally {
      waiting -= 1;
      document.body.classList.toggle("busy", waiting > 0);
    }
  });
}

async function send(form, address, fields) {
  fields.set("version", document.getElementById("undo").dataset.version);
  fields.set("page", location.pathname);
  const answer = await Forms.send(form, address, fields);
  for (const batch of form.querySelectorAll("[name=batch]")) batch.value = "";
  if (answer.page) display(answer.page, location.href);
  else await show(answer.address);
  Clicks.raiseShield();
}

const sending = new WeakSet();
function submit(form, button) {
  const fields = Forms.fields(form, button);
  const address = button?.getAttribute("formaction") ?? form.getAttribute("action");
  if (button && sending.has(form)) return;
  if (button) sending.add(form);
  enqueue(form, () => send(form, address, fields).finally(() => sending.delete(form)));
}

async function filesOf(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((take, fail) => entry.file(take, fail))]];
  const [reader, found] = [entry.createReader(), []];
  for (let more; (more = await new Promise((take, fail) => reader.readEntries(take, fail))).length; ) {
    for (const child of more) if (!(child.isDirectory && child.name.startsWith("."))) found.push(...(await filesOf(child)));
  }
  return found;
}

function upload(zone, listed) {
  const [form, field, output] = [zone.closest("form"), zone.querySelector("[name=batch]"), zone.querySelector("output")];
  const isAuto = "auto" in form.dataset;
  enqueue(form, async () => {
    const files = await listed;
    const batch = (!isAuto && field.value) || crypto.getRandomValues(new Uint32Array(3)).join("");
    const total = files.length;
    let done = 0;
    const worker = async () => {
      for (let next; (next = files.shift()); ) {
        await Forms.post(`/upload?${new URLSearchParams({ batch, path: next[0] })}`, next[1]).catch((error) => {
          files.length = 0;
          throw error;
        });
        output.value = `${++done}/${total}`;
      }
    };
    try {
      await Promise.all(Array.from({ length: UPLOADS_AT_ONCE }, worker));
    } finally {
      if (isAuto) output.value = "";
    }
    const fields = Forms.fields(form);
    fields.set("batch", batch);
    if (isAuto) await send(form, form.getAttribute("action"), fields);
    else field.value = batch;
  });
}

let following;
function follow() {
  clearTimeout(following);
  if (!document.querySelector("[data-follow], .waiting")) return;
  following = setTimeout(() => {
    queue = queue.then(() => show().then(() => true, () => false));
  }, FOLLOW_MS);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  // Enter in a field has saved it already.
  if (!("auto" in event.target.dataset) || !waiting) submit(event.target, event.submitter);
});

addEventListener("change", ({ target }) => {
  if (target.type === "file") {
    const files = Array.from(target.files, (file) => [file.webkitRelativePath || file.name, file]);
    const shown = files.filter(([path]) => !/(^|\/)\.[^/]*\//.test(path));
    if (files.length) upload(target.closest(".drop"), shown);
    queue.then(() => (target.value = ""));
  } else if (target.form && "auto" in target.form.dataset) {
    submit(target.form);
  }
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  for (const zone of document.querySelectorAll(".drop")) zone.classList.toggle("over", zone.contains(event.target));
});

addEventListener("drop", async (event) => {
  const [zone, [first]] = [event.target.closest(".drop"), event.dataTransfer.files];
  document.querySelector(".over")?.classList.remove("over");
  if (!first) return;
  event.preventDefault();
  if (zone) {
    const items = Array.from(event.dataTransfer.items, (item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    const lists = items.filter(([, file]) => file).map(([entry, file]) => (entry ? filesOf(entry) : [[file.name, file]]));
    upload(zone, Promise.all(lists).then((all) => all.flat()));
  } else if (event.target.name === "solution") {
    const { extension } = event.target.form.elements;
    Typing.set(extension, [...extension.options].find(({ value }) => first.name.endsWith(`.${value}`))?.value ?? extension.value);
    Typing.replace(event.target, await first.text());
  }
});

addEventListener("input", ({ target }) => {
  const list = target.closest("[data-grows]");
  const fields = list?.querySelectorAll("textarea");
  if (list && target === fields[fields.length - 1]) {
    list.append(Object.assign(target.cloneNode(), { name: list.dataset.grows + fields.length, value: "" }));
  }
});

addEventListener("click", (event) => {
  const [link, line] = [event.target.closest("a[href^='/']"), event.target.closest("#sources > :first-child li")];
  if (link && waiting) {
    event.preventDefault();
    queue.then((isSaved) => isSaved && link.click());
  } else if (line && getSelection().isCollapsed) {
    const { elements } = document.getElementById("on-line");
    Typing.set(elements.line, String([...line.parentElement.children].indexOf(line) + 1));
    elements.comment.focus();
  }
});

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches(FIELDS)) return void (event.key === "Escape" && event.target.blur());
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const target = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(key)}"]`);
  if (!target) return;
  event.preventDefault();
  if (target.matches(FIELDS)) target.select(), target.focus();
  else target.click();
});

addEventListener("beforeunload", (event) => waiting && event.preventDefault());
addEventListener("popstate", () => location.reload());
history.replaceState(null, "", location.pathname);
follow();
