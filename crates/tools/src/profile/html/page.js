// Sorting for the profile page's tables, and zooming for its flame graph.
"use strict";

for (const button of document.querySelectorAll(".figures th button")) {
  button.addEventListener("click", () => {
    const heading = button.parentElement;
    const body = heading.closest("table").tBodies[0];
    const order = heading.getAttribute("aria-sort") === "descending" ? "ascending" : "descending";
    for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", order);
    const sign = order === "descending" ? -1 : 1;
    const value = (row) => sign * Number(row.cells[heading.cellIndex].dataset.value);
    body.append(...[...body.rows].sort((a, b) => value(a) - value(b)));
  });
}

document.querySelector(".flame")?.addEventListener("click", (event) => {
  const target = event.target.closest("button")?.parentElement;
  if (!target) return;
  // With several root programs, a second click resets the zoom.
  const isReset = target.matches(".flame > .level > .zoomed") && !target.querySelector(".zoomed");
  for (const path of event.currentTarget.querySelectorAll(".path")) {
    path.classList.toggle("zoomed", !isReset && path.contains(target));
  }
});
