// A grid is one tab stop, and the arrow keys move inside it.
const grids = [...document.querySelectorAll(".grid")];
const CELLS = "tr:not([hidden]) a[href]";

function makeTabStop(grid, cell) {
  for (const other of grid.querySelectorAll("a[href]:not([tabindex='-1'])")) other.tabIndex = -1;
  cell.tabIndex = 0;
}

function keepTabStopsInSight() {
  for (const grid of grids) {
    const cell = grid.querySelector(`${CELLS}[tabindex='0']`) ?? grid.querySelector(CELLS);
    if (cell) makeTabStop(grid, cell);
  }
}

function cellAfter(event, grid) {
  const { target: cell, key, ctrlKey } = event;
  const all = [...grid.querySelectorAll(CELLS)];
  const row = all.filter((it) => it.closest("tr") === cell.closest("tr"));
  const column = all.filter((it) => it.parentNode.cellIndex === cell.parentNode.cellIndex);
  const step = (line, by) => line[line.indexOf(cell) + by] ?? cell;
  return {
    ArrowLeft: step(row, -1),
    ArrowRight: step(row, 1),
    ArrowUp: step(column, -1),
    ArrowDown: step(column, 1),
    Home: (ctrlKey ? all : row).at(0),
    End: (ctrlKey ? all : row).at(-1),
  }[key];
}

for (const grid of grids) {
  grid.addEventListener("focusin", ({ target }) => makeTabStop(grid, target));
  grid.addEventListener("keydown", (event) => {
    // With Alt or Command, an arrow key is the browser's Back or Forward.
    const next = !event.altKey && !event.metaKey && cellAfter(event, grid);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
}
