"use strict";

// Controls that need this script are hidden until it runs.
for (const control of document.querySelectorAll("button[hidden], input[hidden]")) {
  control.hidden = false;
}

document.addEventListener("click", async ({ target }) => {
  if (target.matches("a.found")) reveal(target.hash);
  if (!target.matches(".command button")) return;
  const command = target.previousElementSibling;
  getSelection().selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent);
    target.textContent = "Copied";
  } catch {
    target.textContent = "Selected"; // A page served over plain HTTP has no clipboard.
  }
  setTimeout(() => (target.textContent = "Copy"), 1500);
});

document.querySelector("input[type=search]")?.addEventListener("input", ({ target }) => {
  const words = target.value.toLowerCase().replaceAll("-", " ").split(" ");
  for (const finding of document.querySelectorAll(".finding")) {
    const text = finding.firstElementChild.textContent.toLowerCase();
    finding.hidden = !words.every((word) => text.includes(word));
  }
});

function reveal(hash) {
  const finding = document.getElementById(hash.slice(1))?.closest(".finding");
  if (finding) {
    finding.hidden = false;
    finding.open = true;
    finding.scrollIntoView();
  }
}
addEventListener("hashchange", () => reveal(location.hash));
reveal(location.hash);
