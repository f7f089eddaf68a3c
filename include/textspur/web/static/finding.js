// Bring the current passage into view within its list, without moving the page.

const current = document.querySelector(".passages nav [aria-current]");
if (current) {
  current.parentElement.scrollTop = current.offsetTop - current.parentElement.clientHeight / 3;
}
