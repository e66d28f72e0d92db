// Connects state to the code that draws it. A state is a plain object that holds no DOM element. A
// view registers its draw function with `watch`, and any code that changes the state calls
// `changed`.

/** @type {WeakMap<object, () => void>} */
const drawFunctions = new WeakMap();

/**
 * Call `draw` now and after every change to the state. A state has only one draw function, so this
 * replaces any earlier one.
 * @param {object} state
 * @param {() => void} draw
 */
export function watch(state, draw) {
  drawFunctions.set(state, draw);
  draw();
}

/**
 * Redraw a state that has been changed.
 * @param {object} state
 */
export function changed(state) {
  drawFunctions.get(state)?.();
}

/**
 * Wrap `draw` so that it is skipped when it is given the same value as last time. Not redrawing
 * preserves the focus, the scroll position and any selected text.
 * @template Value
 * @param {(value: Value) => unknown} draw
 */
export function whenNew(draw) {
  /** @type {unknown} */
  let drawn = Symbol("nothing yet");
  return (/** @type {Value} */ value) => {
    if (value === drawn) return;
    drawn = value;
    draw(value);
  };
}

/** @type {WeakMap<object, Promise<unknown>>} */
const queues = new WeakMap();

/**
 * Run an action once all earlier actions on the same state have finished or failed.
 * @param {object} state
 * @param {() => Promise<unknown>} action
 */
export function enqueue(state, action) {
  const done = (queues.get(state) ?? Promise.resolve()).then(action, action);
  queues.set(state, done);
  return done;
}
