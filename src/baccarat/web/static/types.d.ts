// Types that the whole page uses. The types in the `Api` namespace are not here: `make lint-page`
// generates them from the server's OpenAPI document.

type Side = Api.Note["side"];
type Winner = NonNullable<Api.Frame["winner"]>;
type Colour = Api.Mark["colour"];
type Cell = Pick<Api.Mark, "column" | "row">;
type DerivedRoad = Exclude<keyof Api.Roads, "bead_plate" | "big_road" | "ask">;
type Coup = Api.DealtCoup | Api.ExplainedCoup;

/** Maps the name of each bet to its stake in cents. */
type Stakes = Record<string, bigint>;
/** Anything that can be put in an element. Null, undefined and false add nothing. */
type Child = Node | string | number | null | undefined | false;

/**
 * What a screen is given when it is opened. `path` holds the parts of the address after `#/`, and
 * `signal` aborts when the screen is left or is drawn again in another language.
 */
interface Visit {
  rules: Api.Rules;
  path: string[];
  signal: AbortSignal;
}

/**
 * A screen, or a lesson in Learn. `open` fetches its state, and `view` builds its elements from
 * that state. `view` may be called again with the same state.
 */
interface ScreenDefinition<State, Drawn, Given = Visit> {
  open(visit: Given): Promise<State>;
  /** Fetch the state's texts again, in the language that is now chosen. */
  translate(state: State, visit: Given): Promise<unknown>;
  view(state: State, visit: Given): Drawn;
}
