const filters = document.getElementById("filters");
const clauses = [...document.querySelectorAll(".clause")];
const holds = (list, wanted) => !wanted || list.split(" ").includes(wanted);

function applyFilters() {
  const { topic, stance, unusual, count } = filters.elements;
  for (const clause of clauses) {
    clause.hidden = !(
      holds(clause.dataset.topics, topic.value) &&
      holds(clause.dataset.stances, stance.value) &&
      (!unusual.checked || "unusual" in clause.dataset)
    );
  }
  const shown = clauses.filter((clause) => !clause.hidden).length;
  count.value = `${shown} of ${clauses.length} sentences`;
  filters.parentElement.classList.toggle("filtered", shown < clauses.length);
}

filters.hidden = false;
filters.addEventListener("input", applyFilters);
// A cited line has to be in sight before the browser can go to it.
document.addEventListener("click", (event) => {
  if (event.target.closest("a")) {
    filters.reset();
    applyFilters();
  }
});
window.addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
applyFilters();
