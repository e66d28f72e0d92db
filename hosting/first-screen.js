// Runs the site's first screen, which is shown until the page's own scripts have drawn a screen.
// The build inlines this script at the end of index.html, so that it waits for no other script.

const welcome = document.getElementById("welcome");

function savedLanguage() {
  try {
    return JSON.parse(localStorage.getItem("baccarat.1.language"));
  } catch {
    return null; // The browser refuses storage.
  }
}

/** Keep only the text in the language that the page will choose, and return it. */
function chooseText() {
  const texts = [...welcome.querySelectorAll("section")];
  const preferred = [
    new URLSearchParams(location.search).get("lang"),
    savedLanguage(),
    ...navigator.languages.map((tag) => tag.split("-")[0]),
    "en",
  ];
  const chosen = preferred.map((code) => texts.find(({ lang }) => lang === code)).find(Boolean);
  for (const text of texts) if (text !== chosen) text.remove();
  return chosen;
}

/** Show how many of the page's scripts have arrived. components/status.js then takes over. */
function showProgress(words) {
  // The page's own files fill only this share of the bar. The engine's download fills the rest.
  const share = Number(document.querySelector("meta[name=page-share]").content);
  const scripts = [...document.querySelectorAll("link[rel=modulepreload]")].map(({ href }) => href);
  const bar = Object.assign(document.createElement("progress"), { value: 0, ariaLabel: words });
  document.getElementById("status").append(bar, words);
  new PerformanceObserver((found) => {
    const arrived = found.getEntries().filter(({ name }) => scripts.includes(name));
    bar.value += (share * arrived.length) / scripts.length;
  }).observe({ type: "resource", buffered: true });
}

const { lang, dataset } = chooseText();
document.documentElement.lang = lang;
showProgress(dataset.starting);

// Remove this first screen as soon as the page has drawn one of its own.
const main = document.getElementById("screen");
new MutationObserver((_changes, observer) => {
  if (!main.querySelector("div")) return;
  welcome.remove();
  observer.disconnect();
}).observe(main, { childList: true });
