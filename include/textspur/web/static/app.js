// Conveniences only: every page works without them.

document.addEventListener("keydown", (event) => {
  const field = event.target.closest("input, textarea, select");
  if (event.key === "/" && !field && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    document.querySelector("input[name=q]")?.focus();
  } else if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && field?.form) {
    event.preventDefault();
    field.form.requestSubmit();
  }
});

document.querySelector("[data-print]")?.addEventListener("click", () => window.print());
