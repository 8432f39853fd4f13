const form = document.getElementById("filters");
const back = document.getElementById("back");
const clauses = [...document.querySelectorAll(".clause")];

// All the filters must hold of one claim. What binds both parties binds each.
function isWanted(clause, { topic, stance, party, unusual }) {
  if (unusual && !("unusual" in clause.dataset)) return false;
  if (!(topic || stance || party)) return true;
  return clause.dataset.claims.split(" ").filter(Boolean).some((claim) => {
    const [itsTopic, itsStance, itsParty] = claim.split(",");
    return (
      (!topic || topic === itsTopic) &&
      (!stance || stance === itsStance) &&
      (!party || party === itsParty || itsParty === "either")
    );
  });
}

function filter(filters = {}) {
  for (const select of form.querySelectorAll("select")) select.value = filters[select.name] ?? "";
  if (form.elements.unusual) form.elements.unusual.checked = Boolean(filters.unusual);
  for (const clause of clauses) clause.hidden = !isWanted(clause, filters);
  const shown = clauses.filter((clause) => !clause.hidden).length;
  form.elements.count.value = `${shown} of ${clauses.length} sentences`;
  form.parentElement.classList.toggle("filtered", shown < clauses.length);
}

// Each entry of the history keeps its own filters and place, so Back returns to both.
function remember(state) {
  history.replaceState({ ...history.state, ...state }, "");
}

function restore() {
  const { filters, top, linked } = history.state ?? {};
  filter(filters);
  const target = clauses.find((clause) => `#${clause.id}` === location.hash);
  back.hidden = !(target && linked);
  if (!back.hidden) target.querySelector(".notes").append(back);
  if (top !== undefined) requestAnimationFrame(() => scrollTo(0, top));
}

form.hidden = false;
form.addEventListener("input", () => {
  const filters = Object.fromEntries(new FormData(form));
  remember({ filters, top: undefined });
  filter(filters);
  // The bar floats, so a shorter list could otherwise end above the screen.
  if (form.parentElement.getBoundingClientRect().top < 0) form.parentElement.scrollIntoView();
});
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#s']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  remember({ top: scrollY });
  // Only a real navigation moves :target, and one to the same place adds no entry by itself.
  if (location.hash === link.hash) history.pushState(null, "");
  filter();
  location.hash = link.hash;
  history.replaceState({ linked: true }, "");
  restore();
  document.querySelector(link.hash).scrollIntoView();
});
back.addEventListener("click", () => history.back());
addEventListener("popstate", restore);

new ResizeObserver(() => {
  document.documentElement.style.setProperty("--bar", `${form.offsetHeight}px`);
}).observe(form);
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details.printed")) details.open = true;
});
restore();
