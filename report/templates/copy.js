// "Copy as issue". Where a browser withholds the clipboard, the text is shown ready to be copied.
for (const button of document.querySelectorAll(".copy")) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(button.dataset.issue);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 2000);
    } catch {
      const box = Object.assign(document.createElement("textarea"), { value: button.dataset.issue });
      Object.assign(box, { readOnly: true, rows: 8, ariaLabel: "The issue, as Markdown" });
      button.replaceWith(box);
      box.select();
    }
  });
}
