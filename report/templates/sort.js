// A list sorts by a column, and then the other way. The last column restores the given order.
const sorters = [...document.querySelectorAll("#list .columns button")];
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

function sortedBy(column) {
  if (column === sorters.length - 1) return [...cards];
  const value = (card) => card.querySelector("summary").children[column].textContent;
  return cards.toSorted((a, b) => !value(a) - !value(b) || collator.compare(value(a), value(b)));
}

for (const [column, button] of sorters.entries()) {
  button.addEventListener("click", () => {
    const isReversed = button.dataset.sorted === "up";
    for (const other of sorters) delete other.dataset.sorted;
    button.dataset.sorted = isReversed ? "down" : "up";
    const rows = sortedBy(column);
    document.getElementById("list").append(...(isReversed ? rows.reverse() : rows));
  });
}
if (sorters.length) sorters.at(-1).dataset.sorted = "up";
