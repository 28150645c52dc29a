// The data that trace_page.cpp writes into the page of traces.

/** A value. It is a string, spelt as in a log, unless a JavaScript number holds it exactly. */
type Cell = number | string;
/** Three numbers for each run of ticks: the first, the step and the count. */
type TickRuns = number[];
/**
 * Runs of values, each with its count. A run repeats its value, where null is a missing one, or
 * goes on from it as a series that series.h has packed.
 */
type Block = [count: number, first: Cell | null, series?: string][];
/**
 * For each trace, two numbers for each block of a field's values: the index among the trace's ticks
 * at which it starts, and its index in `blocks`.
 */
type Tracks = number[][];
type Fields = [name: string, value: Cell][];

interface TraceData {
  name: string;
  first: number;
  last: number;
  arePeers: boolean;
  /** The trace that the others are held against. */
  reference: number;
  traces: {
    name: string;
    first: number;
    last: number;
    isOdd: boolean;
    /** The ticks that have state. */
    ticks: TickRuns;
    differing: TickRuns;
  }[];
  report: Run["report"];
  notices: string[];
  /** Whether some ticks are left out, and with them any entity that is only in those. */
  isThinned: boolean;
  /** The event is null for state, and the field is null if one trace lacks the whole row. */
  firstDifference: {
    when: number;
    entity: string;
    event: string | null;
    field: string | null;
  } | null;
  spread: [entity: string, differsFrom: number][];
  /** An input has no name. A trace's row is null if it lacks it, and 0 if it is like the first. */
  events: [
    tick: number,
    name: string | null,
    entity: string,
    rows: (Fields | 0 | null)[],
    changedFields: string[],
    position: Cell[] | null,
  ][];
  /** A tolerance of -1 means none. A position has the tracks of x, y and z, or is empty. */
  entities: [
    name: string,
    fields: [name: string, tolerance: number, tracks: Tracks][],
    position: Tracks[],
  ][];
  blocks: Block[];
}

interface TraceEvent extends ListedEvent {
  isInput: boolean;
  entity: TraceEntity;
  rows: (Fields | null)[];
  /** The fields of the first trace that has the event. */
  fields: Fields;
  changed: string[];
  position: Cell[] | null;
}

/** Where an entity is in one trace, from the index `start` among the trace's ticks. */
interface TracePath {
  start: number;
  /** Three numbers for each tick. They are NaN where the entity has no position. */
  points: Float64Array;
}

interface TraceEntity {
  name: string;
  fields: TraceData["entities"][number][1];
  paths: TracePath[];
  events: TraceEvent[];
  differsFrom?: number;
  /** How each path is drawn. This is worked out when it is first needed. */
  stretches?: Uint8Array[];
}

/** One field in one tick, with each trace's value and whether that is marked as differing. */
interface Reading {
  cells: (Cell | null)[];
  differs: boolean[];
}

interface View {
  entity: TraceEntity | null;
  /** A field of an event is named as in "hit damage", and one of an input as in "input buttons". */
  field: string | null;
  isFlipped: boolean;
  showsInputs: boolean;
}
