// Completes the word that is being typed, in the search box and in the query builder.

const suggestions = document.getElementById("suggestions");
let pause;

async function suggest(input) {
  const q = input.value;
  const field = input.closest(".condition")?.querySelector("[name=field]").value ?? "";
  const address = `${suggestions.dataset.source}?${new URLSearchParams({ q, field })}`;
  // Without an answer, as after a logout, there is just nothing to suggest.
  const found = await fetch(address).then((answer) => answer.json()).catch(() => []);
  if (input.value === q && Array.isArray(found)) {
    suggestions.replaceChildren(...found.map((text) => new Option("", text)));
  }
}

document.addEventListener("input", ({ target }) => {
  if (suggestions && target.list === suggestions) {
    clearTimeout(pause);
    pause = setTimeout(suggest, 150, target);
  }
});
