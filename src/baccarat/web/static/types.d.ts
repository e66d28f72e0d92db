// The API's JSON, as far as the page reads it. /openapi.json is the authority.

type Side = "player" | "banker";
type Winner = Side | "tie";
type Colour = "red" | "blue";
type Child = Node | string | number | null | undefined | false;
type Stakes = Record<string, bigint>;

interface Hand {
  cards: string[];
  total: number;
}
interface ChartCell {
  banker: number;
  third: number | null;
}
interface Hands {
  player: Hand;
  banker: Hand;
  winner: Winner | null;
  natural: boolean;
  next: Side | null;
  result: string;
}
interface Frame extends Hands {
  notes: { side: Side; kind: string; text: string }[];
  chart_cell: ChartCell | null;
}
interface Settlement {
  bet: string;
  stake: string;
  status: "win" | "push" | "lose";
  net: string;
  explanation: string;
}
interface Coup extends Hands {
  cards: string[];
  frames: Frame[];
  bets: Settlement[];
}
interface ExplainedCoup extends Coup {
  chances: Record<Winner, number>;
}
interface PastCoup extends Hands {
  serial: number;
  shoe: number;
  number: number;
  bets: Settlement[];
  net: string;
  balance: string;
}
interface DealtCoup extends PastCoup, Coup {}

interface Bet {
  name: string;
  title: string;
  pays: string;
  small_print: string[];
  lines: { description: string; label: string }[];
}
interface TableRules {
  name: string;
  title: string;
  decks: number;
  minimum: string;
  maximum: string;
  description: string[];
  bets: Bet[];
}
interface ChartEntry extends ChartCell {
  draws: boolean;
  example: string;
}
interface Rules {
  drawing: string[];
  shortcut: string[];
  values: Record<string, number>;
  player_chart: { total: number; action: "draw" | "stand" | "natural"; example: string }[];
  banker_chart: ChartEntry[][];
  tables: TableRules[];
  catalogue: Bet[];
  limits: { added_bets: number; upload_bytes: number };
}

interface Cell {
  column: number;
  row: number;
}
interface Bead extends Cell {
  winner: Winner | null;
  player_pair: boolean;
  banker_pair: boolean;
  ties?: number;
}
interface Mark extends Cell {
  colour: Colour;
}
type DerivedRoad = "big_eye_boy" | "small_road" | "cockroach_pig";
interface Roads extends Record<DerivedRoad, Mark[]> {
  bead_plate: Bead[];
  big_road: Bead[];
  ask: Record<Side, Record<DerivedRoad, Colour | null>>;
}

interface Shoe {
  number: number;
  commitment: string;
  seed: string | null;
  secret: string | null;
  ended_by: string | null;
  coups: number;
  burn_card: string | null;
  burned: number | null;
  cards_left: number;
  cut_card_out: boolean;
}
interface ShoeWithRoads extends Shoe {
  roads: Roads;
}
interface Table {
  rules: TableRules;
  balance: string;
  coups: number;
  top_ups: number;
  shoe: Shoe;
}
interface Odds {
  counts: number[];
  outcomes: Record<Winner, { probability: number }>;
  bets: Record<string, { title: string; house_edge: number; hit_rate: number }>;
}

interface Question {
  id: string;
  drill: string;
  prompt: string;
  player: string[];
  banker: string[];
  choices: { answer: string; label: string; key: string }[];
}
interface Verdict {
  correct: boolean;
  given: string;
  solution: string;
  seconds: number;
  message: string;
  explanation: string[];
  cell: string | null;
  follow_up: Question | null;
}
interface Score {
  asked: number;
  correct: number;
  accuracy: number;
  seconds: number;
  weak: boolean;
  accuracy_grade: string;
  speed_grade: string;
}
interface DrillProgress {
  drill: string;
  title: string;
  about: string;
  asked: number;
  correct: number;
  scores: Record<string, Score>;
  heat_map: {
    across: string;
    down: string;
    columns: string[];
    rows: { heading: string; cells: string[] }[];
  };
}

/** What a screen is given. `signal` aborts when the screen is left. */
interface Visit {
  rules: Rules;
  path: string[];
  signal: AbortSignal;
}
