// The page's own types. `make lint-page` generates those in Api from the OpenAPI document.

type Side = Api.Note["side"];
type Winner = NonNullable<Api.Frame["winner"]>;
type Colour = Api.Mark["colour"];
type Cell = Pick<Api.Mark, "column" | "row">;
type DerivedRoad = Exclude<keyof Api.Roads, "bead_plate" | "big_road" | "ask">;
type Coup = Api.DealtCoup | Api.ExplainedCoup;

/** Cents by the bet's name. */
type Stakes = Record<string, bigint>;
type Child = Node | string | number | null | undefined | false;

/** What a screen is given. `signal` aborts when the screen is left. */
interface Visit {
  rules: Api.Rules;
  path: string[];
  signal: AbortSignal;
}

/** A screen or a lesson. `open` fetches its state, and `view` draws that, as often as needed. */
interface Part<State, Drawn> {
  open(visit: Visit): Promise<State>;
  /** Fetch the state's words again, in the language now chosen. */
  translate(state: State, visit: Visit): Promise<unknown>;
  view(state: State, visit: Visit): Drawn;
}
