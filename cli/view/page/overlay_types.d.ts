// The data that overlays.cpp writes into the page. overlays.h says what each member means.
interface RunOverlay {
  kind: "blast" | "clear" | "blocked" | "unreached" | "cloud" | "fuse" | "blade" | "shield" | "hit";
  from: number;
  until: number;
  projectile: string;
  isKept: boolean;
  isFaint: boolean;
  follows: boolean;
  body: number | null;
  /** Each of these three has seven numbers for each shape: a centre, a radius and an end. */
  balls: number[];
  rings: number[];
  rods: number[];
  lines: number[];
  triangles: number[];
  label: string;
  labelAt: Triple;
  countsDownTo: number | null;
}

interface Run {
  overlays: { all: RunOverlay[]; forward: Triple; showsAllKept: boolean };
}

interface View {
  showsOverlays: boolean;
}
