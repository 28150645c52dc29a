// What page_data.cpp writes. Times are in ticks, and a contact's has a fraction.
type Triple = [number, number, number];
type Likeness = "same" | "changed" | "old";

type Shape =
  | { shape: "box"; size: Triple }
  | { shape: "capsule"; radius: number; halfLength: number }
  | { shape: "plane"; normal: Triple; focus: Triple }
  | { shape: "mesh"; mesh: number }
  | {
      shape: "voxels";
      /** Seven numbers for each: its block, and two corners. */
      faces: number[];
      palette: { name: string; isClear: boolean }[];
    };

type Part = Shape & { position: Triple; rotation: Triple; multiplier: number };

interface Standing {
  from: number;
  inPlay: boolean;
  health: number | null;
}

interface RunBody {
  name: string;
  kind: "solid" | "actor" | "water" | "wind" | "portal" | "trigger";
  /** 0 for none. */
  team: number;
  health: number | null;
  parts: Part[];
  /** Four numbers for each key: a time and a vector. Motion is straight between them. */
  positions: number[];
  angles: number[];
  standings: Standing[];
}

interface RunPath {
  id: string;
  type: string;
  radius: number;
  likeness: Likeness;
  twin: number | null;
  /** It meets actors as they were this long before. */
  rewind: number;
  /** Seven numbers for each: a time, a position and a velocity. */
  keys: number[];
  /** The keys to which nothing leads. */
  jumps: number[];
}

interface RunEvent {
  tick: number;
  when: number;
  name: string;
  details: string;
  /** The fields that differ in the other run. */
  changed: string[];
  path: number | null;
  at: Triple | null;
  likeness: Likeness;
}

interface Run {
  name: string;
  rate: number;
  first: number;
  last: number;
  up: Triple;
  focus: [Triple, Triple];
  digest: string;
  oldName: string;
  parting: { when: number; tick: number; path: number | null } | null;
  story: { text: string; tone: string }[];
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
  from: "orbit" | "top" | "side";
  xray: boolean;
  wholePaths: boolean;
  showsOld: boolean;
}

interface Look {
  colour: string;
  /** One of those that the shader of marks draws. */
  shape: number;
  size: number;
}
