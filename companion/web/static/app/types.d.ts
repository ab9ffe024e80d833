// The API's JSON, as far as the pages share it. docs/api.md describes it.

/** Such as "sky:c4", "base:b2", "energy:3", "mothership:2" or "city". */
export type Spot = string;
/** As in a record, such as "g4" or "w?", or "r3" for a robot. */
export type Die = string;

export interface Room {
  spaces: string[];
  effects: string[];
  modifier: number;
  cost: number;
}

export interface Board {
  edition: string;
  header: string[];
  sky: { symbols: Record<string, string>; action: string; amount: number }[];
  route: string[];
  rooms: Room[];
  research: number[];
  energy_max: number;
  damage_limit: number;
  ship_colours: string[];
  symbols: Record<string, string>;
  spaces: Record<string, string>;
  powers: Power[];
}

export interface Power {
  id: string;
  kind: string;
  name: string;
  wording: string;
}

export interface Position {
  status: "playing" | "won" | "lost";
  phase: "dice" | "rooms" | "mothership" | "over";
  round: number;
  rounds_left: number;
  energy: number;
  research: number;
  damage: number;
  loses_at: number;
  excavator: string;
  mothership: number;
  ships: { column: string; row: number; colour: string }[];
  waiting: Record<string, number>;
  workers: { space: string; die: Die }[];
  robots: { space: string; value: number; exhausted: boolean }[];
  tokens: { spot: Spot; number: number }[];
  unplaced: Die[];
  unrolled: Die[];
  spent: string[];
  power_notes: Record<string, string>;
  roll_due: boolean;
  next: string;
  validated: boolean;
}

/** One piece's way during a move. */
export interface Motion {
  piece: "ship" | "mothership" | "worker" | "robot" | "excavator" | "marker" | "token";
  path: Spot[];
  arrives: boolean;
  fate: "hit" | "shot" | "gone" | null;
  colour: string | null;
}

export interface Told {
  move: string;
  headline: string;
  story: string[];
  motions: Motion[];
  validated: boolean;
}

/** A legal move. Its `taps` are the spots and unplaced dice that it names. */
export interface Option extends Told {
  caption: string;
  taps: string[];
  power: string | null;
  choices: { spots: Spot[] }[];
}

export interface TapButton {
  tap: string;
  label: string;
  chosen: boolean;
  die: Die | null;
}

/** What some taps come to. docs/api/games.md explains each field. */
export interface Picked {
  taps: string[];
  refusal: string | null;
  move: Option | null;
  prompt: string | null;
  note: string | null;
  hand: { tap: string; die: Die }[];
  chosen: string[];
  open: string[];
  closed: Spot[];
  confirms: Spot | null;
  menus: { title: string; options: TapButton[] }[];
  actions: TapButton[];
  powers: string[];
  may_roll: boolean;
  may_end: boolean;
  usable_rooms: Spot[];
}

export interface Ruling {
  id: number;
  name: string;
  rule: string;
  message: string;
  spots: Spot[];
  arrows: [Spot, Spot][];
}

export interface Question {
  id: number;
  text: string;
  spots: Spot[];
  answers: { label: string }[];
}

export interface Game extends Position {
  id: number;
  name: string;
  title: string;
  teaching: boolean;
  campaign: number | null;
  revision: number;
  entries: number;
  moves: number;
  redo: number;
  rematch: boolean;
  provisional_roll: Die[] | null;
  fixed: Die[];
  drawing: boolean;
  last: (Told & { source: string }) | null;
  ending: string | null;
  rulings: Ruling[];
  passed: (Ruling & { moves_ago: number; photo: number | null })[];
  agreement: { way: string; words: string; error: "player" | "app" } | null;
  putting_back: { id: number; steps: string[]; spots: Spot[]; arrows: [Spot, Spot][]; photo: number | null } | null;
  report: { round: number; name: string; fate: string }[];
  tiles: number;
  trust: string;
  question: Question | null;
}

export interface Status {
  game: Game | null;
  camera: {
    present: boolean;
    wanted: boolean;
    picture: boolean;
    calibrated: boolean;
    known: boolean;
    problem: string | null;
    failed: boolean;
    mismatches: string[];
    unread: string | null;
  };
  failures: string[];
  storage: { warnings: string[]; offer: string | null };
  lights: {
    port: string | null;
    device: string | null;
    problem: string | null;
    warnings: string[];
    flaws: string[];
    limits_current: boolean;
    count: number;
    runs: object[];
  };
  markers: boolean;
  quiet: boolean;
  paused: boolean;
  demo: boolean;
}

export interface Lights {
  leds: number[][];
  means: string;
  rows: (number | null)[];
}

/** `argument` is what follows the slash in the address's hash. */
export interface PageProps {
  status: Status;
  argument?: string;
}

/** An arrow along `path`, or a ring if that is one spot. `weight` is from 0 to 1. */
export interface Shape {
  path: Spot[];
  tone?: "move" | "fault" | "hint";
  weight?: number;
  die?: Die;
}
