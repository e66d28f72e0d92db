// Shows an error if one of the page's scripts, style sheets or messages cannot be fetched. The
// build inlines this script in index.html, so that it runs even if no other file arrives. It also
// prepends WORDS, which holds the message and the button's label in each language.
/* global WORDS */

addEventListener(
  "error",
  async ({ target }) => {
    const isFile = target instanceof HTMLScriptElement || target.rel === "stylesheet";
    const isBlank = target === window && !document.getElementById("masthead")?.firstChild;
    if (!isFile && !isBlank) return;
    if (document.readyState === "loading")
      await new Promise((resolve) => document.addEventListener("readystatechange", resolve));
    if (document.getElementById("unloaded")) return;

    const preferred = navigator.languages.map((tag) => tag.split("-")[0]);
    const lang = preferred.find((code) => Object.hasOwn(WORDS, code)) ?? "en";
    const [message, action] = WORDS[lang];
    const make = (tag, values) => Object.assign(document.createElement(tag), values);
    const onclick = () => location.reload();
    const notice = make("div", { id: "unloaded", className: "page", lang });
    notice.setAttribute("role", "alert");
    notice.append(
      make("p", { textContent: message }),
      make("button", { textContent: action, className: "button", onclick }),
    );
    notice.style.padding = "20px";
    document.body.prepend(notice);
  },
  { capture: true },
);
