
// The teacher's pages: sends forms and files without leaving the page, and knows the keys.

/** A page that changes for a long time names a slower pace, as in data-follow="1500". */
const FOLLOW_MS = 400;
const UPLOADS_AT_ONCE = 4;
/** A key that follows a stray letter this closely is part of a word, and no command. */
const WORD_MS = 1500;
const FIELDS = "input, textarea, select";

const say = (state) => {
  const status = document.getElementById("status");
  status.textContent = status.dataset[state] ?? "";
};

/** A message that stays in view until the next change, a click on it, or Esc. */
const tell = (words) => (document.getElementById("told").textContent = words);

// Without an address, it shows this page as it is now.
async function show(address = location.pathname, sender = null) {
  const response = await Server.ask(address);
  display(Server.parse(await response.text()), new URL(response.url).pathname, sender);
}

function display(page, path, sender) {
  const hadFocus = document.activeElement !== document.body;
  // A page that only leads to another is not one to go back to.
  const wasPassing = document.querySelector("[data-passing]");
  document.title = page.title;
  Morph.update(page, [".bar", "body > main"]);
  const told = page.getElementById("told").textContent;
  if (told) tell(told);
  if (sender?.isConnected && sender.closest("main")) {
    // It is the same page, though its assignment may have a new name.
    history.replaceState(null, "", path);
  } else if (path !== location.pathname) {
    history[wasPassing ? "replaceState" : "pushState"](null, "", path);
    scrollTo(0, 0);
  }
  if (document.activeElement === document.body) document.querySelector("[data-first]")?.focus();
  if (hadFocus && document.activeElement === document.body) {
    document.querySelector("#queue .question button, #settled a")?.focus({ preventScroll: true });
  }
  makeSortable();
  Preview.refresh();
  follow();
}

// One thing at a time, in the order in which she did them.
let queue = Promise.resolve();
let waiting = 0;
function enqueue(form, work) {
  waiting += 1;
  document.body.classList.add("busy");
  queue = queue.then(async () => {
    tell("");
    say("saving");
    try {
      await work();
      say(document.getElementById("told").textContent ? "" : "saved");
      return true;
    } catch (error) {
      say("");
      // What it names has changed, or the rest of the form was saved.
      if (error.status === 409 || error.field || form.closest(".bar")) await show().catch(() => {});
      const focused = document.activeElement;
      Forms.complain(form, error);
      // She has left that field, and her next keys are not meant for it.
      if ("auto" in form.dataset && document.activeElement !== focused) document.activeElement.blur();
      return false;
    } finally {
      waiting -= 1;
      document.body.classList.toggle("busy", waiting > 0);
    }
  });
}

/** What a field held when she began to type in it. The page may have been brought up to date since. */
const typedOver = new WeakMap();
addEventListener("beforeinput", ({ target }) => {
  if (target.value === Fields.served(target)) typedOver.set(target, target.value);
});

async function send(form, address, fields) {
  const sent = [...form.querySelectorAll(Fields.TYPED)].filter(({ name }) => fields.has(name));
  for (const field of sent) {
    const served = Fields.served(field);
    fields.set(`was.${field.name}`, field.value === served ? served : (typedOver.get(field) ?? served));
  }
  fields.set("page", location.pathname);
  try {
    const answer = await Forms.send(form, address, fields);
    for (const batch of form.querySelectorAll(".drop [type=hidden], .drop output")) batch.value = "";
    for (const field of sent) typedOver.delete(field);
    if (answer.page) display(answer.page, location.pathname, form);
    else await show(answer.address, form);
  } catch (error) {
    // The page is about to show her what is saved now.
    typedOver.delete(sent.find(({ name }) => name === error.field));
    throw error;
  }
  Clicks.raiseShield();
}

const sending = new WeakSet();
function submit(form, button) {
  if (sending.has(form)) return;
  sending.add(form);
  const fields = Forms.fields(form, button);
  enqueue(form, () => send(form, form.getAttribute("action"), fields).finally(() => sending.delete(form)));
}

/** For a form that saves itself. It sends only what she has edited, and `changed` in any case. */
function saveEdits(form, changed = null) {
  const fields = Forms.fields(form);
  const isEdited = (field) => field === changed || field.value !== Fields.served(field);
  for (const field of form.querySelectorAll(Fields.TYPED)) if (!isEdited(field)) fields.delete(field.name);
  enqueue(form, () => send(form, form.getAttribute("action"), fields));
}

/** `way` is "undo" or "redo". It takes the step that the page shows once all before it is saved. */
function retrace(way) {
  const form = document.getElementById(way);
  enqueue(form, async () => {
    const button = form.querySelector("button");
    if (button) await send(form, form.getAttribute("action"), Forms.fields(form, button));
    else tell(document.getElementById("told").dataset[way]);
  });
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
  const [form, field, output] = [zone.closest("form"), zone.querySelector("[type=hidden]"), zone.querySelector("output")];
  const isAuto = "auto" in form.dataset;
  enqueue(form, async () => {
    const files = await listed;
    const batch = (!isAuto && field.value) || crypto.getRandomValues(new Uint32Array(3)).join("");
    const total = files.length;
    let done = 0;
    const worker = async () => {
      for (let next; (next = files.shift()); ) {
        await Forms.post(`/upload?${new URLSearchParams({ batch, path: next[0], unzip: "unzip" in form.dataset })}`, next[1]).catch((error) => {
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
    Preview.refresh();
  });
}

let following;
function follow() {
  clearTimeout(following);
  const followed = document.querySelector("[data-follow]") ?? document.querySelector(".waiting");
  if (!followed) return;
  following = setTimeout(() => {
    const tryLater = () => {
      if (followed.dataset.follow) follow();
      return false;
    };
    queue = queue.then(() => show().then(() => true, tryLater));
  }, Number(followed.dataset.follow) || FOLLOW_MS);
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  if (!("auto" in event.target.dataset)) submit(event.target, event.submitter);
  // Otherwise Enter in a field has saved it already.
  else if (!waiting) saveEdits(event.target);
});

/** Keys change a closed list at each step through it, so only the pointer's choice is final. */
let isUsingKeys = false;
addEventListener("keydown", () => (isUsingKeys = true));
addEventListener("pointerdown", () => (isUsingKeys = false));

addEventListener("change", ({ target }) => {
  if (target.type === "file") {
    const files = Array.from(target.files, (file) => [file.webkitRelativePath || file.name, file]);
    const shown = files.filter(([path]) => !/(^|\/)\.[^/]*\//.test(path));
    if (files.length) upload(target.closest(".drop"), shown);
    queue.then(() => (target.value = ""));
  } else if (target.form && "auto" in target.form.dataset) {
    saveEdits(target.form, target);
  } else if (target.form && "onChoice" in target.form.dataset && target.value && !isUsingKeys) {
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
    list.append(Object.assign(target.cloneNode(), { name: list.dataset.grows + fields.length, defaultValue: "", value: "" }));
  }
});

addEventListener("click", (event) => {
  const [link, line] = [event.target.closest("a[href^='/']"), event.target.closest("#sources > :first-child li")];
  if (event.target.id === "told") {
    tell("");
  } else if (link && waiting) {
    event.preventDefault();
    queue.then((isSaved) => isSaved && link.click());
  } else if (line && getSelection().isCollapsed) {
    const { elements } = document.getElementById("on-line");
    Typing.set(elements.line, String([...line.parentElement.children].indexOf(line) + 1));
    elements.comment.focus();
  }
});

/** The field in which she has typed since it was saved or entered. There, Ctrl-Z is the browser's own. */
let typingIn = null;
addEventListener("input", ({ target }) => (typingIn = target));
addEventListener("change", () => (typingIn = null));
addEventListener("focusout", () => (typingIn = null));

function onControlKey(event) {
  const key = event.key.toLowerCase();
  const way = key === "y" || (key === "z" && event.shiftKey) ? "redo" : key === "z" ? "undo" : null;
  const isUnsaved = event.target.matches(Fields.TYPED) && event.target.value !== Fields.served(event.target) && !waiting;
  if (!way || event.target === typingIn || isUnsaved) return;
  event.preventDefault();
  if (!event.repeat) retrace(way);
}

// A key alone only moves: to another student, or into a field.
let strayAt = -Infinity;
function onBareKey(event) {
  const isLetter = event.key.length === 1;
  const target = document.querySelector(`[aria-keyshortcuts~="${CSS.escape(isLetter ? event.key.toLowerCase() : event.key)}"]`);
  if (isLetter && (!target || event.timeStamp - strayAt < WORD_MS)) strayAt = event.timeStamp;
  if (!target || strayAt === event.timeStamp) return;
  event.preventDefault();
  if (!target.matches(FIELDS)) return target.click();
  target.focus();
  if (target.matches("textarea")) target.setSelectionRange(target.value.length, target.value.length);
  else target.select();
}

addEventListener("keydown", (event) => {
  if (event.altKey) return;
  if (event.ctrlKey || event.metaKey) {
    onControlKey(event);
  } else if (event.key === "Escape") {
    tell("");
    event.target.blur();
  } else if (!event.target.matches(FIELDS)) {
    onBareKey(event);
  }
});

addEventListener("beforeunload", (event) => waiting && event.preventDefault());
addEventListener("popstate", () => location.reload());
history.replaceState(null, "", location.pathname);
follow();
