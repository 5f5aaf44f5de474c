
// What the other scripts need to know of forms and their fields.
//
// A form is known by its address, its id and its hidden fields, which name what it acts on. A form
// for which that is not right gives itself a name, unique on the whole site: data-name="comment 7".
// Notes about a field go below it, or below its ancestor that is marked data-field.

const Fields = (() => {
  const TYPED = "textarea, select, input:not([type=hidden], [type=file], [type=checkbox], [type=radio])";
  // They change while the form stays the same.
  const PASSING = ["csrf", "once", "after", "batch", "version"];

  function formName(form) {
    const given = form.getAttribute("data-name");
    if (given) return given;
    const hidden = [...form.querySelectorAll("input[type=hidden]")].filter(({ name }) => !PASSING.includes(name));
    return JSON.stringify([form.getAttribute("action"), form.getAttribute("id"), ...hidden.map((it) => `${it.name}=${it.value}`)]);
  }

  /** What the server put into the field. */
  function served(field) {
    if (!field.options) return field.defaultValue;
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  }

  /** From now on, this counts as what the server put there. */
  function markServed(field, value) {
    if (!field.options) field.defaultValue = value;
    else for (const option of field.options) option.defaultSelected = option.value === value;
  }

  /** An element that a script adds to the page, and that an update of the page leaves there. */
  function added(tag, className, ...children) {
    const element = Object.assign(document.createElement(tag), { className });
    element.toggleAttribute("data-added");
    element.append(...children);
    return element;
  }

  function putBelow(field, note) {
    (field.closest("[data-field]") ?? field.closest(".row") ?? field.closest("label") ?? field).after(note);
  }

  function reveal(element) {
    for (let box = element; (box = box.parentElement?.closest("details")); ) box.open = true;
  }

  return { TYPED, formName, served, markServed, added, putBelow, reveal };
})();
