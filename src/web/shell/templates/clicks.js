
// The second click of a double click hits nothing, whatever has moved under the pointer.
//
// For a moment after a form's button is clicked, and again after the answer has changed the page,
// a small shield lies where the click was. In that moment a second Enter or Space does nothing
// either, whichever button has got the focus. Templates need nothing.
//
// A button with data-confirm="Sure?" asks first. A name in braces stands for that field's value.

const Clicks = (() => {
  const SHIELD_MS = 500;
  const shield = Fields.added("div", "shield");
  let timer;
  /** Whether the latest button was pressed with the pointer. */
  let wasPointer = false;
  let raisedAt = -Infinity;
  /** Whether the latest key was Enter or Space, and whether it came hard on another such. */
  let wasPress = false;
  let isSecondKey = false;

  const senderOf = (event) => event.target.closest("button:not([type=button]), button[data-act]");

  function raiseShield() {
    raisedAt = performance.now();
    if (!wasPointer) return;
    document.body.append(shield);
    clearTimeout(timer);
    timer = setTimeout(() => shield.remove(), SHIELD_MS);
  }

  function isConfirmed(button) {
    const question = button.dataset.confirm;
    return !question || confirm(question.replace(/\{(\w+)\}/g, (whole, name) => button.form?.elements[name]?.value ?? whole));
  }

  function onClick(event) {
    const button = senderOf(event);
    if (!button) return;
    // The browser goes on counting when the first click has led to another page.
    const isRepeat = event.detail > 1 || (event.detail === 0 && isSecondKey);
    if (isRepeat || !isConfirmed(button)) {
      event.preventDefault();
      event.stopPropagation();
      return;
    }
    wasPointer = event.detail > 0;
    Object.assign(shield.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
    raiseShield();
  }

  function onKey(event) {
    wasPointer = false;
    const isPress = ["Enter", " "].includes(event.key) && !event.ctrlKey && !event.metaKey;
    isSecondKey = isPress && wasPress && event.target.matches("button") && performance.now() - raisedAt < SHIELD_MS;
    wasPress = isPress;
    // A key that is held would press each button that gets the focus.
    if (event.repeat && event.key === "Enter" && event.target.matches("button, input")) event.preventDefault();
  }

  addEventListener("click", onClick, { capture: true });
  addEventListener("keydown", onKey, { capture: true });
  shield.addEventListener("mousedown", (event) => event.preventDefault());

  return { raiseShield };
})();
