// Choosing a chunk to follow. The pickers offer every chunk of the collective, whether or not it is sent.
const offers = field => fieldValues[field].length > (field === "term" || field === "piece" ? 1 : 0);
const pickedFields = Object.keys(fieldValues).filter(offers);
const picked = field => (byId(field).value === "" ? null : Number(byId(field).value));

function fillPickers() {
  for (const field of Object.keys(fieldValues)) {
    const label = value => (field === "piece" ? `${value}` : field === "term" ? data.terms[value].name : data.names[value]);
    byId(field).parentElement.hidden = !offers(field);
    byId(field).append(html("option", { value: "" }, field === "piece" ? "all" : "–"),
      ...fieldValues[field].map(value => html("option", { value }, label(value))));
    byId(field).addEventListener("change", () => pick(field));
  }
}

/** What the reader chose stays. A picker that is still empty is filled from the first transfer that fits the others. */
function pick(changed) {
  if (changed !== "piece" && picked(changed) === null) return refocus();
  const fields = changed === "term" ? ["term"] : pickedFields;
  const fits = piece => fields.every(field => picked(field) === null || picked(field) === piece[field]);
  const first = allTransfers.find(transfer => piecesOf(transfer).some(fits));
  const example = first && piecesOf(first).find(fits);
  const value = field => (fields.includes(field) ? picked(field) : null) ?? example?.[field] ?? fieldValues[field][0];
  const term = value("term");
  const chunk = { term, ...Object.fromEntries(ownerFields({ term }).map(field => [field, value(field)])), piece: picked("piece") };
  refocus({ chunk, journey: journeyOf(chunk), ...first && { time: first.start } });
}

fillPickers();
byId("unfollow").addEventListener("click", () => refocus());
views.push(() => {
  for (const field of pickedFields) {
    const applies = !state.chunk || ["term", "piece", ...ownerFields(state.chunk)].includes(field);
    const value = `${(applies ? state.chunk?.[field] : null) ?? ""}`;
    byId(field).disabled = !applies;
    if (byId(field).value !== value) byId(field).value = value;
  }
  byId("unfollow").hidden = !state.chunk;
});
