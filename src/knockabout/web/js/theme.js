// Light or dark: the system's choice, until the user makes one.

const root = document.documentElement;
root.dataset.theme = localStorage.getItem("theme") ?? "";

export function toggleTheme() {
  const dark = root.dataset.theme
    ? root.dataset.theme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}
