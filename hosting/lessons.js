// Draws each lesson with the page's own code, and turns it into HTML that needs no script.
// lessons.py runs this in Node.js as: node lessons.js STATIC_FOLDER LANGUAGE...
//
// Each line that this prints is JSON. It is either a request, which lessons.py answers with a line,
// or at the end the lessons.

import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { JSDOM } from "jsdom";

const [folder, ...languages] = process.argv.slice(2);
const answers = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const print = (value) =>
  new Promise((resolve) => process.stdout.write(`${JSON.stringify(value)}\n`, resolve));

let unanswered = 0;

/** Wait until all of a lesson's requests are answered, including any that an answer sets off. */
async function untilAnswered() {
  do await new Promise((resolve) => setTimeout(resolve, 10));
  while (unanswered);
}

/** Give Node.js what the page's code expects of a browser. */
function imitateBrowser() {
  const { window } = new JSDOM("<div id=announcer></div><div id=notice></div>", {
    url: "http://localhost/",
    pretendToBeVisual: true,
  });
  // Nothing is laid out here, so nothing is resized or scrolled.
  window.ResizeObserver = class {
    observe() {}
  };
  window.Element.prototype.scrollTo = () => {};
  for (const name of Object.getOwnPropertyNames(window))
    if (!(name in globalThis)) globalThis[name] = window[name];
  globalThis.addEventListener = () => {};
  globalThis.fetch = async (path, { method = "GET", headers, body = "" }) => {
    unanswered++;
    void print({ method, path, language: new Headers(headers).get("Accept-Language"), body });
    const [status, text] = JSON.parse((await answers.next()).value);
    unanswered--;
    return new Response(text || null, { status });
  };
}

/**
 * Remove what works only with a script. A button that also shows something, such as a cell of
 * Banker's chart, is kept as plain text.
 */
function makePlain(lesson) {
  const all = (selector) => [...lesson.querySelectorAll(selector)];
  for (const part of all(".quiz, .ways, .instruction, .field, .field-error, button.button"))
    part.remove();
  for (const button of all("button")) {
    const text = Object.assign(document.createElement("div"), { className: button.className });
    if (button.ariaLabel) Object.assign(text, { role: "img", ariaLabel: button.ariaLabel });
    if (button.ariaPressed === "true") text.classList.add("chosen");
    text.append(...button.childNodes);
    button.replaceWith(text);
  }
  for (const part of all(".row:empty, .prose:empty")) part.remove();
}

imitateBrowser();
const load = (name) => import(pathToFileURL(`${folder}/${name}`));
const { useLanguage } = await load("lib/i18n.js");
const { fetchRules } = await load("lib/api.js");
const { learnScreen } = await load("screens/learn/learn.js");

async function draw(path) {
  const visit = { rules: await fetchRules(), path, signal: new window.AbortController().signal };
  const screen = learnScreen.view(await learnScreen.open(visit), visit);
  await untilAnswered();
  return screen;
}

async function lessonsIn(language) {
  await useLanguage(language);
  const lessons = [];
  for (const tab of (await draw(["learn"])).querySelectorAll(".tabs a[href^='#/learn/']")) {
    const path = tab.hash.split("/").slice(1);
    const lesson = (await draw(path)).querySelector(".lesson");
    makePlain(lesson);
    lessons.push({
      name: path[1],
      title: tab.textContent,
      summary: lesson.querySelector("p").textContent,
      // eslint-disable-next-line no-restricted-properties -- This reads HTML and inserts none.
      html: lesson.outerHTML,
    });
  }
  return lessons;
}

const lessons = {};
for (const language of languages) lessons[language] = await lessonsIn(language);
await print({ lessons });
process.exit();
