// State is a plain object that holds no element. Whoever changes it says so, and it is drawn.

/** @type {WeakMap<object, () => void>} */
const drawFunctions = new WeakMap();

/**
 * Draw now and after every change. This replaces the state's earlier drawing.
 * @param {object} state
 * @param {() => void} draw
 */
export function watch(state, draw) {
  drawFunctions.set(state, draw);
  draw();
}

/** @param {object} state */
export function changed(state) {
  drawFunctions.get(state)?.();
}

/**
 * Skip a value that is already drawn, so that focus, scrolling and selection stay.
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
 * Start an action once the state's earlier ones have ended, well or not.
 * @param {object} state
 * @param {() => Promise<unknown>} action
 */
export function inTurn(state, action) {
  const done = (queues.get(state) ?? Promise.resolve()).then(action, action);
  queues.set(state, done);
  return done;
}
