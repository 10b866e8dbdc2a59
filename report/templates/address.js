// The address holds the whole state, as in #questions?engine=fixed&mark=x.
// The page scrolls by itself: a browser goes by pixels, which move as questions are laid out.
const links = [...document.querySelectorAll("a[href^='#']")];
const formSection = form.closest("section").id;

// The menu wraps on a narrow screen, and a link must land below it.
const clearMenu = () => root.style.setProperty("--menu", `${menu.offsetHeight}px`);
new ResizeObserver(clearMenu).observe(menu);
clearMenu();

function parse(hash) {
  const [, id, query] = hash.match(/^#?([^?]*)\??(.*)$/);
  return { id, target: document.getElementById(id), filters: new URLSearchParams(query) };
}

function address(id) {
  const query = String(currentFilters());
  return `#${id}${query && `?${query}`}`;
}

// The questions around it get their true heights only once they are in sight.
function settle(scroll) {
  scroll();
  requestAnimationFrame(() => requestAnimationFrame(scroll));
}

// A link must reach its target even when the filters hide it.
function reveal(target) {
  const engine = form.elements.engine.value;
  for (const filters of [{ engine }, {}]) {
    if (target.closest("[hidden]")) setFilters(new URLSearchParams(filters));
  }
  if (target.matches("#list > article")) target.firstElementChild.open = true;
  for (const fold of document.querySelectorAll("details:has(.target), details.target")) fold.open = true;
}

function show(hash) {
  const { id, target, filters } = parse(hash);
  setFilters(filters);
  document.querySelector(".target")?.classList.remove("target");
  target?.classList.add("target");
  if (target) reveal(target);
  return { id, target };
}

function goTo(target) {
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  settle(() => target.scrollIntoView());
}

function restore(left) {
  const { id, target } = show(location.hash);
  if (location.hash) history.replaceState(history.state, "", address(id));
  if (target) history.scrollRestoration = "manual";
  const link = links[left?.link];
  if (link) link.focus({ preventScroll: true });
  if (link && !link.closest("nav")) {
    settle(() => scrollBy(0, link.getBoundingClientRect().top - left.top));
  } else if (left) scrollTo(0, left.scrollY);
  else if (target) goTo(target);
}

// Notes where the reader was, for Back.
function leave(link) {
  const top = link?.getBoundingClientRect().top;
  history.scrollRestoration = "manual";
  history.replaceState({ link: links.indexOf(link), top, scrollY }, "");
}

addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  leave(link);
  const { id, target } = show("filters" in link.dataset ? link.hash : address(link.hash.slice(1)));
  history.pushState(null, "", address(id));
  goTo(target);
});

// Choosing an engine hides rows further up, which must not move what the reader is looking at.
function keepingInPlace(element, apply) {
  const before = element.getBoundingClientRect().top;
  apply();
  scrollBy(0, element.getBoundingClientRect().top - before);
}

function sectionInSight() {
  const line = menu.getBoundingClientRect().bottom + 40;
  const sections = [...document.querySelectorAll("main > section")];
  return sections.find((it) => it.getBoundingClientRect().bottom > line) ?? sections.at(-1);
}

// One step back undoes a choice, or all of what was typed.
function change(apply, id) {
  const textBefore = parse(location.hash).filters.has("text");
  const isTypingOn = textBefore && document.activeElement === form.elements.text;
  if (!isTypingOn) leave();
  apply();
  history[isTypingOn ? "replaceState" : "pushState"](null, "", address(id));
}

for (const control of controls) {
  const event = control.matches("select") ? "change" : "input";
  control.addEventListener(event, () => change(() => keepingInPlace(form, filter), formSection));
}
menuEngine.addEventListener("change", () => {
  const section = sectionInSight();
  form.elements.engine.value = menuEngine.value;
  change(() => keepingInPlace(section, filter), section.id);
});
form.addEventListener("reset", (event) => {
  event.preventDefault();
  change(() => keepingInPlace(form, () => setFilters(new URLSearchParams())), formSection);
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("popstate", ({ state }) => restore(state));

for (const link of document.querySelectorAll("[data-filters]")) {
  link.setAttribute("href", `${link.hash}?${link.dataset.filters}`);
}
restore(performance.getEntriesByType("navigation")[0]?.type === "back_forward" ? history.state : null);
