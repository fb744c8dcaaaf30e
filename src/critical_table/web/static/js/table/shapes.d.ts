// Made by scripts/types from table/screens/shapes.py. Do not edit.

export as namespace Shapes;

export type Sent = Screen | Preview | WholeCard | Reply | Message;
export type Icon =
  | ""
  | "sword"
  | "bow"
  | "shield"
  | "fist"
  | "wand"
  | "flame"
  | "potion"
  | "mug"
  | "coin"
  | "bag"
  | "heart"
  | "skull"
  | "star"
  | "eye"
  | "speech"
  | "boot"
  | "flag"
  | "hand"
  | "book"
  | "scroll"
  | "dice"
  | "hourglass"
  | "bed"
  | "gear"
  | "plus"
  | "trash"
  | "up"
  | "swap"
  | "person"
  | "paw"
  | "ghost"
  | "robot"
  | "trap"
  | "crown"
  | "planet"
  | "mask"
  | "next";
export type Tone = "" | "good" | "bad" | "critical" | "warning" | "detail" | "heading" | "story";

/**
 * The reply to `GET /screen`. The socket sends changes to it, with its `feed` keyed by id.
 */
export interface Screen {
  cards: Card[];
  board: Board;
  fight: Fight;
  story: Story;
  mat: Mat | null;
  backdrop: string;
  clocks: Clock[];
  evening: Evening;
  undo?: string | null;
  redo?: string | null;
  rewinds?: Rewinds;
  joining?: boolean;
  reckless?: boolean;
  bots?: string;
  cunning?: boolean;
  revision: number;
  name: string;
  game: Game;
  seat: OwnSeat;
  seats: Seat[];
  questions: Question[];
  waiting_for: string[];
  feed: Line[];
  new_night: boolean;
  hauls: Haul[];
  spoils: Spoils | null;
  music: string;
  notebook: Notebook;
  paused: boolean;
  coach: boolean;
  pins: number[];
  offered: Card | null;
  opening?: boolean;
  admitting?: boolean;
  knocks?: Knock[];
  former?: Former[];
  claim?: Claim | null;
  reach?: Reach;
  backup_fault?: string;
  drafts: Draft[];
  narration: Narration | null;
  online: string[];
}
/**
 * Only the GM is sent `conditions`, `hidden`, `veiled` and `alias`.
 */
export interface Card {
  offers?: Offer[];
  panels?: Panel[];
  id: string;
  name: string;
  hero: boolean;
  portrait: string;
  face: string;
  mine: boolean;
  due: boolean;
  led?: boolean;
  subtitle?: string;
  icon?: Icon;
  meters?: Meter[];
  stats?: Stat[];
  tags?: Tag[];
  down?: boolean;
  stand_in?: boolean;
  friendly?: boolean;
  brief?: Brief;
  conditions?: string[];
  hidden?: boolean;
  veiled?: boolean;
  alias?: string;
}
/**
 * `key` is the same for as long as its move, arguments and fields are.
 */
export interface Offer {
  key: string;
  action: string;
  args: {
    [k: string]: any;
  };
  rolls: boolean;
  label: string;
  fields?: Field[];
  icon?: Icon;
  primary?: boolean;
  group?: string;
  group_id?: "new_character" | "foes" | "gm" | "hands";
  called?: boolean;
  detail?: string;
  confirm?: boolean;
  submit?: string;
  chances?: Chance[];
}
/**
 * Any kind of input: its `type` says which of the other keys it may have.
 */
export interface Field {
  type: "pick" | "tick" | "number" | "write" | "toggle" | "rows" | "browse";
  key: string;
  label?: string;
  hint?: string;
  more?: boolean;
  when?: {
    [k: string]: any[];
  };
  default?: any;
  options?: Option[];
  optional?: boolean;
  required?: boolean;
  low?: number;
  high?: number;
  step?: number;
  suggestions?: string[];
  long?: boolean;
  fields?: Field[];
  add?: string;
  kind?: string;
}
export interface Option {
  value: any;
  label: string;
  detail?: string;
  when?: {
    [k: string]: any[];
  };
}
export interface Chance {
  outcome: string;
  label: string;
  chance: number;
  fraction: string;
  tone: "special" | "fine" | "mixed" | "poor" | "worst";
}
export interface Panel {
  id?: string;
  title: string;
  rows?: Row[];
  text?: string;
  offers?: Offer[];
  icon?: Icon;
  cards?: boolean;
  searchable?: boolean;
  urgent?: boolean;
}
export interface Row {
  label?: string;
  value?: number | string;
  why?: string;
  unit?: string;
  detail?: string;
  icon?: Icon;
  tone?: Tone;
  stand_in?: boolean;
  dice?: [number, string][];
  offers?: Offer[];
}
export interface Meter {
  label: string;
  value: number;
  most: number;
  pips?: boolean;
  mark?: number;
  rising?: boolean;
  edit?: string;
}
/**
 * `why` holds the terms of a sum, and `stored` the one of them that `edit` sets.
 */
export interface Stat {
  label: string;
  value?: number | string;
  why?: string;
  unit?: string;
  icon?: Icon;
  edit?: string;
  stored?: any;
  stand_in?: boolean;
}
export interface Tag {
  label: string;
  tone?: Tone;
  detail?: string;
}
export interface Brief {
  panels: number;
}
export interface Board {
  headline?: string;
  headline_id?: "turn";
  stats?: Stat[];
  meters?: Meter[];
  panels?: Panel[];
  offers: Offer[];
  nudge: number;
  areas?: Area[];
}
export interface Area {
  label?: string;
  x: number;
  y: number;
  radius: number;
}
export interface Fight {
  on: boolean;
  round: number;
  result: ("won" | "lost" | "ended") | null;
  order: Slot[];
}
export interface Slot {
  id: string;
  acted: boolean;
}
/**
 * Players are sent only what is `revealed`.
 */
export interface Story {
  revealed: Revealed[];
  scene?: Scene;
  ending?: Ending;
  offers?: Offer[];
}
export interface Revealed {
  title: string;
  text?: string;
  picture?: string;
  handout?: boolean;
  private: boolean;
  past?: boolean;
  key: string;
  html: string;
  holders?: string[];
  offers?: Offer[];
}
export interface Scene {
  name: string;
  kind?: string;
  text?: string;
  notes?: string;
  adventure: string;
  number: number;
  of: number;
  offers: Offer[];
  handouts: Handout[];
  steps: Step[];
  branches: Offer[];
  tables: string[];
  next: Offer[];
  choices: Offer[];
  rolls: DueRoll[];
  html: {
    [k: string]: string;
  };
  waits: "" | "check" | "fight" | "heroes";
  stuck: boolean;
  facts: string[];
}
export interface Handout {
  name: string;
  text?: string;
  picture?: string;
  html: string;
  offers: Offer[];
}
export interface Step {
  name: string;
  kind: "check" | "fight" | "reward" | "event";
  text?: string;
  notes?: string;
  taken: boolean;
  refusal: string;
  awaiting: boolean;
  succeeded: boolean | null;
  success: string;
  failure: string;
  optional: boolean;
  handout: string;
  closed: string;
  html: {
    [k: string]: string;
  };
  offers: Offer[];
}
export interface DueRoll {
  hero: string;
  offer: Offer;
}
export interface Ending {
  adventure: string;
  defeat: boolean;
}
/**
 * `move_ring` is the key of a token's `reach` that is its movement left. With a `map` there is no `picture`.
 */
export interface Mat {
  width: number;
  height: number;
  unit: string;
  move_ring: string;
  picture: string;
  tokens: Token[];
  marks?: MatMark[];
  map?: MapInPlay;
}
/**
 * `reach` is the rings to draw around it, as labels and inches.
 *
 * `size` is in squares, if not 1. `trail` is the way that it last walked, if it has stood still since, ending where
 * it is. `light` is how far it shines on a dark map. Only the GM is sent a token that is `unseen` by players.
 */
export interface Token {
  id: string;
  x: number;
  y: number;
  movable: boolean;
  reach: {
    [k: string]: number;
  };
  size?: number;
  trail?: [number, number][];
  light?: number;
  unseen?: boolean;
}
/**
 * A line of the pen or, with a `radius`, a circle. The viewer may rub out those that are `mine`.
 */
export interface MatMark {
  points: [number, number][];
  radius: number;
  colour: string;
  mine: boolean;
}
/**
 * `explored` and `sight` are the party's, as areas of `maps/known.py`; null is everything.
 *
 * Only the GM has its `name`, the `lurkers` that still wait, and an `edition` that changes when its plan may have.
 */
export interface MapInPlay {
  id: string;
  tiles: MapTiles;
  fog: "off" | "hand" | "sight";
  dark: boolean;
  explored: {
    [k: string]: string;
  } | null;
  sight: {
    [k: string]: string;
  } | null;
  doors: MapDoor[];
  stairs: MapStairs[];
  lamps: MapLamp[];
  name?: string;
  edition?: string;
  lurkers?: MapLurker[];
}
export interface MapTiles {
  version: string;
  per_square: number;
  margin?: number;
  levels: number;
  size: number;
}
/**
 * To players it is "open" or "shut". `beside` are the viewer's own figures that can reach it.
 */
export interface MapDoor {
  /**
   * @minItems 4
   * @maxItems 4
   */
  line: [number, number, number, number];
  state: "open" | "shut" | "locked" | "secret";
  bars: boolean;
  beside?: string[];
}
/**
 * `to`, for the GM, names the map that they lead to, or is empty.
 */
export interface MapStairs {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  /**
   * @minItems 2
   * @maxItems 2
   */
  facing: [number, number];
  to?: string;
  beside?: string[];
}
export interface MapLamp {
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
  reach: number;
  colour: string;
}
export interface MapLurker {
  id: string;
  name: string;
  face: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  at: [number, number];
}
export interface Clock {
  name: string;
  segments: number;
  filled: number;
  secret: boolean;
}
/**
 * `market` is None in a game that has none. `rest` says what one would do.
 */
export interface Evening {
  number: number;
  on: boolean;
  away: Absentee[];
  cast: Person[];
  packs: {
    [k: string]: Pack;
  };
  stash: Thing[];
  shops: Shop[];
  market: boolean | null;
  money: string;
  rest?: string;
  unfinished?: string;
}
export interface Absentee {
  id: string;
  name: string;
  portrait: string;
  face: string;
  where: string;
  mine: boolean;
}
/**
 * Players are sent those in the scene, what they want once it is known, and a `page` that they may read.
 */
export interface Person {
  name: string;
  about: string;
  portrait: string;
  face: string;
  present: boolean;
  wants?: string;
  page?: string;
  known?: boolean;
  travels?: boolean;
  like?: string;
  figure?: string;
}
/**
 * A hero's that this seat plays. `purse` is the most that they can pay, and `funds` says so.
 */
export interface Pack {
  things: Thing[];
  purse: number;
  funds: string;
  how_to_afford?: string;
  story?: string;
  behind?: string;
}
/**
 * It is the game's own `gear` in a hero's hands, or a `spare` piece that is only carried.
 */
export interface Thing {
  name: string;
  about: string;
  count: number;
  plot: boolean;
  gear: boolean;
  spare: boolean;
}
/**
 * Players are sent the open ones. `portrait` and `face` are its keeper's.
 */
export interface Shop {
  name: string;
  keeper: string;
  portrait: string;
  face: string;
  open: boolean;
  wares: Ware[];
}
/**
 * `risks` are the odds of a roll in paying for it, by hero.
 */
export interface Ware {
  name: string;
  about: string;
  price: number;
  cost: string;
  count: number | null;
  risks: {
    [k: string]: string;
  };
}
export interface Rewinds {
  undo: Rewind | null;
  redo: Rewind | null;
}
/**
 * A move that undo or redo would take. `whose` names its player, unless it was the GM's.
 */
export interface Rewind {
  id: string;
  action: string;
  label: string;
  whose: string | null;
  waiting: boolean;
  told: string[];
}
export interface Game {
  id: string;
  title: string;
  gm_title: string;
  hue: number;
  icon: Icon;
  lettering: "serif" | "sans" | "mono" | "round" | "slab";
}
/**
 * `standing` holds the words of each standing answer, by its name.
 */
export interface OwnSeat {
  id: string;
  name: string;
  gm: boolean;
  tv: boolean;
  real_dice: boolean;
  bot: boolean;
  standing: {
    [k: string]: string;
  };
  notes: string;
}
/**
 * A player's. Only the GM is sent the last three.
 */
export interface Seat {
  id: string;
  name: string;
  characters: string[];
  occupied?: boolean;
  real_dice?: boolean;
  bot?: boolean;
}
export interface Question {
  id: string;
  for: string;
  figure: string | null;
  yours: boolean;
  move: string;
  advisable: boolean;
  can_cancel: boolean;
  prompt: string;
  dice?: Throw;
  standing?: string;
  choices: string[];
  options: Answer[];
}
/**
 * Real dice that are asked for.
 */
export interface Throw {
  count: number;
  name: string;
  sides: number;
  faces: string[];
}
export interface Answer {
  value: string;
  label: string;
  detail: string;
}
/**
 * One line of the feed. A chat line also has what was `said`, without its speaker. A `lot` settled a tied vote.
 *
 * Its `cues` are drawn from the dataclasses of `engine/cues.py` and the games' own, each with its `kind`.
 */
export interface Line {
  id: number;
  text: string;
  kind: "event" | "roll" | "chat" | "whisper" | "trace" | "help";
  tone: Tone;
  by: string | null;
  dice: Die[];
  private: boolean;
  move: string | null;
  undone: boolean;
  time: number;
  said?: string;
  voice?: Voice;
  rolls?: InlineRoll[];
  passing?: boolean;
  ends_scene?: boolean;
  cues?: {
    [k: string]: any;
  }[];
  gm?: boolean;
  yours?: boolean;
  lot?: boolean;
}
export interface Die {
  sides: number;
  face: string;
  kept?: boolean;
  afresh?: boolean;
}
/**
 * Whom a chat line speaks as. With `deed` it tells what they do.
 */
export interface Voice {
  name: string;
  face: string;
  portrait: string;
  deed: boolean;
}
/**
 * Dice rolled in a sentence. Their result stands `at` that code point of what was said, for `length` of them.
 */
export interface InlineRoll {
  at: number;
  length: number;
  dice: string;
  total: number;
}
export interface Haul {
  move: string;
  prizes: Prize[];
}
/**
 * A card for the heroes that it is `to`, or with none for the party.
 */
export interface Prize {
  kind: "coins" | "points" | "thing" | "talent" | "level";
  name: string;
  amount: number;
  detail: string;
  icon: Icon;
  to: string[];
}
/**
 * `move` is the one that ended the fight.
 */
export interface Spoils {
  move: string;
  result: "won" | "lost" | "ended";
  rounds: number;
  foes: string[];
  prizes: Prize[];
  deeds: Deed[];
}
/**
 * One hero's part in a fight. `best` is the most `dealt` by one blow.
 */
export interface Deed {
  who: string;
  title: string;
  dealt: number;
  best: number;
  felled: number;
  taken: number;
  rolls: number;
  fell: boolean;
}
/**
 * `edition` changes when anything that the seat can read in it does.
 */
export interface Notebook {
  edition: string;
  pages: number;
}
/**
 * From someone `new`, who may want no `seat` that there is yet, or else from a player who has been here.
 */
export interface Knock {
  id: string;
  new: boolean;
  seat: string;
  name: string;
  number: number;
  seated: boolean;
  online: boolean;
}
export interface Former {
  id: string;
  name: string;
  left: number;
}
export interface Claim {
  state: "waiting" | "admitted" | "refused";
  number: number;
}
/**
 * Whether `phones` can reach the table, at which `address`, and whether that has `moved`. `far` is the tunnel's.
 */
export interface Reach {
  phones: boolean;
  address: string;
  moved: boolean;
  tunnel: "closed" | "opening" | "open" | "lost" | "died";
  far: string;
}
/**
 * A form that a player has open. `offer` is its offer's key.
 */
export interface Draft {
  seat: string;
  name: string;
  offer: string;
  label: string;
  picks: Pick[];
  preview: Preview;
}
/**
 * Something chosen in a player's open form.
 */
export interface Pick {
  field: string;
  value: any;
  label: string;
  struck: boolean;
  strikable: boolean;
}
/**
 * `party` has each hero's odds of a check that the GM is about to call for.
 */
export interface Preview {
  odds: {
    [k: string]: string;
  } | null;
  exact: boolean;
  hidden?: boolean;
  notes: Note[];
  would: string[];
  error: string | null;
  faults: Fault[];
  chances: Chance[];
  party?: HeroOdds[];
}
export interface Note {
  text: string;
  tone: Tone;
}
export interface Fault {
  path: (string | number)[];
  message: string;
}
export interface HeroOdds {
  id: string;
  chances: Chance[];
}
/**
 * Play with no GM. While it is "idle", the narrator goes on at anyone's word. Only the host has `undo` and `redo`.
 *
 * The `ballot` is `yours` if this seat has a vote in it, and `awaited` are the names of those who have yet to vote.
 */
export interface Narration {
  kind: "idle" | "wait" | "turn" | "choice" | "who" | "ruling" | "free";
  host: boolean;
  adventure: string;
  lesson: boolean;
  companions: string[];
  ballot: string;
  prompt: string;
  words: string;
  html: string;
  ways: Way[];
  yours: boolean;
  awaited: string[];
  waits_for: Awaited[];
  tools: Offer[];
  undo?: boolean;
  redo?: boolean;
}
/**
 * One that is `aside` is kept in a menu, and one on the `shelf` begins an adventure. This seat has `chosen` it.
 */
export interface Way {
  number: number;
  label: string;
  detail: string;
  icon: Icon;
  hero: string;
  aside: boolean;
  shelf: boolean;
  chances: Chance[];
  voters: string[];
  chosen: boolean;
}
/**
 * A hero whom the table waits for. With `stand_in`, this seat may have the narrator move for them.
 */
export interface Awaited {
  id: string;
  away: boolean;
  stand_in: boolean;
}
/**
 * What a brief card has only some of.
 */
export interface WholeCard {
  offers?: Offer[];
  panels?: Panel[];
}
/**
 * To any change. Undo and redo add their `steps`, and `auto` its `turns` and `result`.
 */
export interface Reply {
  revision: number;
  told: string[];
  questions: Question[];
  narration?: Narration;
  steps?: string[];
  turns?: number;
  result?: ("won" | "lost" | "ended") | "stalemate" | null;
}
/**
 * From the socket. A change is a path with its new value, or a path alone for a key that has gone.
 */
export interface Message {
  changes?: any[][];
  pong?: number;
  signal?: Signal;
}
/**
 * A `ping` at a spot; the view to which the GM would `steer` the TV; or the view that it has `shown`.
 *
 * A view has its centre at the spot. With no width, the TV follows the party. `diagonal` is the TV's size in
 * inches, and asks for true inches.
 */
export interface Signal {
  kind: "ping" | "steer" | "shown";
  seat: string;
  map: string;
  x: number;
  y: number;
  width: number;
  height: number;
  diagonal: number;
}
