
// Brings parts of the page up to date, changing only what differs. The scroll, the focus and
// whatever is being typed all stay, and follow their form if it moves.
//
//   Morph.update(page, ["main"])  makes those parts the same as in the freshly fetched `page`
//
// An element marked data-added belongs to a script, and is left as it is.

const Morph = (() => {
  /** The sections that she has opened or closed herself. */
  const toggled = new WeakSet();
  const isAdded = (node) => node.nodeType === Node.ELEMENT_NODE && node.hasAttribute("data-added");

  /** Only a node of the same kind can become another, so a button never comes to mean something else. */
  function kindOf(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    const acts = node.matches("form") ? Fields.formName(node) : node.matches("button") ? node.value : "";
    return JSON.stringify([node.nodeName, node.getAttribute("id"), node.getAttribute("name"), node.getAttribute("type"), acts]);
  }

  function morphAttributes(old, fresh) {
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
      const value = fresh.getAttribute(name);
      // A refused field stays marked for as long as its note stays.
      const isOurs = name === "aria-invalid" || (name === "open" && toggled.has(old));
      if (old.getAttribute(name) === value || isOurs) continue;
      if (value === null) old.removeAttribute(name);
      else old.setAttribute(name, value);
    }
  }

  function morphChildren(old, fresh) {
    const spare = new Map();
    for (const child of [...old.childNodes].reverse()) {
      if (isAdded(child)) continue;
      const kind = kindOf(child);
      if (!spare.has(kind)) spare.set(kind, []);
      spare.get(kind).push(child);
    }
    const wanted = [...fresh.childNodes].filter((child) => !isAdded(child));
    const pairs = wanted.map((child) => [spare.get(kindOf(child))?.pop(), child]);
    for (const unused of [...spare.values()].flat()) unused.remove();
    let next = old.firstChild;
    for (const [same, child] of pairs) {
      while (next && isAdded(next)) next = next.nextSibling;
      if (same && same === next) next = next.nextSibling;
      else old.insertBefore(same ?? child, next);
      if (same) morph(same, child);
    }
  }

  function morph(old, fresh) {
    if (old.isEqualNode(fresh) || isAdded(old)) return;
    if (old.nodeType !== Node.ELEMENT_NODE) {
      old.nodeValue = fresh.nodeValue;
    } else if (old.matches("table.sortable")) {
      old.replaceWith(fresh);
    } else if (old.matches(Fields.TYPED)) {
      const value = old.value === Fields.served(old) ? Fields.served(fresh) : old.value;
      morphAttributes(old, fresh);
      morphChildren(old, fresh);
      if (old.value !== value) old.value = value;
    } else {
      morphAttributes(old, fresh);
      morphChildren(old, fresh);
    }
  }

  /** Returns what puts the caret back into the same field, wherever that is then. */
  function rememberFocus() {
    const field = document.activeElement;
    if (!field || !Typing.isKept(field)) return () => {};
    const [key, start, end] = [Typing.keyOf(field), field.selectionStart, field.selectionEnd];
    return () => {
      const same = Typing.fieldsOf(document).find((it) => Typing.keyOf(it) === key);
      if (!same || same === document.activeElement) return;
      Fields.reveal(same);
      same.focus({ preventScroll: true });
      if (typeof start === "number") same.setSelectionRange(start, end);
    };
  }

  function update(page, selectors) {
    Server.adopt(page);
    const refocus = rememberFocus();
    for (const selector of selectors) {
      const [old, fresh] = [document.querySelector(selector), page.querySelector(selector)];
      if (old && fresh) morph(old, fresh);
    }
    Typing.restore();
    refocus();
  }

  addEventListener("click", ({ target }) => target.closest("summary") && toggled.add(target.closest("details")));

  return { update };
})();
