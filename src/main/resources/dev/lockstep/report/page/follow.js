// Choosing a chunk to follow. The pickers offer every chunk of the collective, whether or not it is sent.
const pickedFields = Object.keys(fieldValues);
const picked = field => (byId(field).value === "" ? null : Number(byId(field).value));

function fillPickers() {
  for (const field of ["origin", "target", "piece"]) {
    const label = value => (field === "piece" ? `${value}` : data.names[value]);
    byId(field).parentElement.hidden = !(field in fieldValues) || (field === "piece" && !hasPieces);
    byId(field).append(html("option", { value: "" }, field === "piece" ? "all" : "–"),
      ...(fieldValues[field] ?? []).map(value => html("option", { value }, label(value))));
    byId(field).addEventListener("change", () => pick(field));
  }
}

/** What the reader chose stays. A picker that is still empty is filled from the first transfer that fits the others. */
function pick(changed) {
  if (changed !== "piece" && picked(changed) === null) return refocus();
  const fits = piece => pickedFields.every(field => picked(field) === null || picked(field) === piece[field]);
  const first = allTransfers.find(transfer => piecesOf(transfer).some(fits));
  const example = first && piecesOf(first).find(fits);
  const owners = ownerFields.map(field => [field, picked(field) ?? example?.[field] ?? fieldValues[field][0]]);
  const chunk = { ...Object.fromEntries(owners), piece: picked("piece") };
  refocus({ chunk, journey: journeyOf(chunk), ...first && { time: first.start } });
}

fillPickers();
byId("unfollow").addEventListener("click", () => refocus());
views.push(() => {
  for (const field of pickedFields) {
    const value = `${(field !== "piece" || hasPieces ? state.chunk?.[field] : null) ?? ""}`;
    if (byId(field).value !== value) byId(field).value = value;
  }
  byId("unfollow").hidden = !state.chunk;
});
