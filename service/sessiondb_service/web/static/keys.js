// "/" goes to the search box, and j and k move among rows and folds.

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("input")) {
    if (event.key === "Escape") event.target.blur();
  } else if (event.key === "/") {
    event.preventDefault();
    document.getElementById("search").select();
  } else if (event.key === "j" || event.key === "k") {
    move(event.key === "j" ? 1 : -1);
  }
});

function move(step) {
  const stops = [...document.querySelectorAll("[data-stop]")].map((s) => s.querySelector("a") ?? s);
  const current = stops.indexOf(document.activeElement);
  const firstInView = () => stops.find((stop) => stop.getBoundingClientRect().top > 0);
  (current < 0 ? firstInView() : stops[current + step])?.focus();
}
