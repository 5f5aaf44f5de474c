
// The address of an assignment in Moodle is fetched as soon as it is pasted, into its field or
// anywhere else on that page where nothing is being typed.

addEventListener("paste", (event) => {
  const field = document.querySelector("#moodle-address [name=address]");
  const pasted = event.clipboardData.getData("text").trim();
  const isForAnother = event.target !== field && event.target.matches?.(Fields.TYPED);
  if (!field || isForAnother || !/^\S+\/mod\/assign\/\S+$/.test(pasted)) return;
  event.preventDefault();
  field.value = pasted;
  field.form.requestSubmit();
});
