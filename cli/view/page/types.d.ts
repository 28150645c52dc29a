// The data that pages.cpp writes into the page. Times are in ticks, and a contact's has a fraction.
type Triple = [number, number, number];
type DiffMark = "same" | "changed" | "old";

/** The kinds of `DisplayShape` in shapes.h. The simulator describes every shape as one of them. */
type Shape =
  | { shape: "box"; size: Triple }
  | { shape: "capsule"; radius: number; halfLength: number }
  | { shape: "cylinder"; radius: number; halfHeight: number }
  | { shape: "plane"; normal: Triple; focus: Triple }
  | { shape: "mesh"; mesh: number; scale?: Triple }
  | {
      shape: "voxels";
      /** Seven numbers for each face: its block, and two opposite corners. */
      faces: number[];
      palette: { name: string; isClear: boolean }[];
    };

type Part = Shape & { position: Triple; rotation: Triple; multiplier: number };

interface BodyStatus {
  from: number;
  inPlay: boolean;
  health: number | null;
}

/** Each has four numbers for each key: a time and a vector. Motion is straight between them. */
interface Motion {
  positions: number[];
  angles: number[];
}

interface RunBody extends Motion {
  name: string;
  kind: "solid" | "actor" | "water" | "wind" | "portal" | "trigger";
  /** 0 means that the body has no team. */
  team: number;
  health: number | null;
  parts: Part[];
  /** The motion of each part in the body's frame, or none if no command poses them. */
  hitboxes: Motion[];
  statuses: BodyStatus[];
}

interface OldBody extends RunBody {
  /** The index of the new run's body of the same name, if that has the same shape. */
  twin: number | null;
}

interface RunPath {
  id: string;
  type: string;
  radius: number;
  diff: DiffMark;
  counterpart: number | null;
  /** The shot hits actors where they were this long before. */
  rewind: number;
  /** Seven numbers for each key: a time, a position and a velocity. */
  keys: number[];
  /** The indices of the keys that no line joins to the key before. */
  jumps: number[];
}

interface RunEvent {
  tick: number;
  when: number;
  name: string;
  /** The projectile's id, or an empty string. In a large run, a projectile may have no path. */
  projectile: string;
  details: string;
  /** The fields that differ in the other run, each with its value there. */
  changed: [name: string, other: string][];
  path: number | null;
  at: Triple | null;
  diff: DiffMark;
}

interface Run {
  name: string;
  rate: number;
  first: number;
  last: number;
  /** The right, up and back of the view from the side. */
  axes: [Triple, Triple, Triple];
  focus: [Triple, Triple];
  digest: string;
  /** These count the whole run, with whatever the page leaves out. */
  projectileCount: number;
  eventCount: number;
  oldName: string;
  /** Where the old scenario was found, or an empty string if the old paths are estimated. */
  oldSource: string;
  oldBodies: OldBody[];
  firstDifference: { when: number; tick: number; path: number | null } | null;
  report: { text: string; tone: string }[];
  notices: string[];
  paths: RunPath[];
  events: RunEvent[];
  bodies: RunBody[];
  meshes: { vertices: number[]; corners: number[] }[];
}

/** What the user has chosen. Each part of the page draws itself from this. */
interface View {
  time: number;
  playing: boolean;
  speed: number;
  path: number | null;
  event: number | null;
  from: "orbit" | "top" | "side" | "front";
  xray: boolean;
  wholePaths: boolean;
  showsOld: boolean;
  /** The indices of the events that match the filter, or null if there is no filter. */
  matches: number[] | null;
  /** A link's camera, which the stage takes when this changes. */
  camera?: number[];
  /** The stage sets this whenever the user moves the camera, so that the link is updated. */
  hasCameraMoved?: true;
}

type Toggle = "xray" | "wholePaths" | "showsOld" | "showsOverlays" | "isFlipped" | "showsInputs";

/** What a page decides about its links. */
interface LinkRules {
  /** Returns the tick that is shown, as the log has it. */
  tick(): number;
  /** Returns the name of the selected projectile or entity, or an empty string. */
  subject(): string;
  /** Returns the camera if the user has moved it, or if it is pinned. */
  camera(isPinned: boolean): number[] | undefined;
  /** Returns the values that only this page has. */
  write(): Record<string, string | number | undefined>;
  /** Applies the subject and this page's own values. Returns a message for each that is unknown. */
  read(given: URLSearchParams): string[];
}

interface Marker {
  colour: string;
  /** An index into GLYPHS, which MARK_SHADERS draws. */
  shape: number;
  size: number;
}

type Keys = Record<string, (event: KeyboardEvent) => void>;

/** What a page decides about its timeline. */
interface TimelineRules {
  /** Returns the time after a step of this many ticks. */
  step(ticks: number): number;
  /** Returns the time after playing for this long. */
  advance(seconds: number): number;
  describe(): string;
  /** Calls `mark` for each stroke. The three lanes count from the top. */
  paintMarks(mark: (lane: number, colour: string, time: number) => void): void;
}

type ListedEvent = Pick<RunEvent, "tick" | "when" | "name" | "diff">;

/** What a page decides about its list of events. Each function takes an index into `events`. */
interface EventRules {
  events: ListedEvent[];
  canDiffer: boolean;
  isShown(index: number): boolean;
  /** What filters and links call the thing that an event is about. */
  subjectName: "projectile" | "entity";
  subjectOf(index: number): string;
  /** Returns the event's fields as text, for the filter to search. */
  textOf(index: number): string;
  /** Returns each value that the event has for a field, whose name is given in lower case. */
  valuesOf(index: number, field: string): string[];
  rowOf(index: number): HTMLElement;
  goTo(index: number): void;
}
