// What chart_data.cpp gives the scripts, and what they pass to each other.

interface ChartData {
  title: string;
  header: string[];
  rows: string[][];
  /** The number of swept columns, which come first. */
  axisCount: number;
  /** "label = value" for each swept field that has only one value. */
  fixed: string;
  /** The column on the x axis. If there is none, the charts have bars. */
  xColumn: number | null;
  xLabel: string;
  /** The x axis's values in rising order. An index into them is called a step. */
  xValues: number[];
  series: Series[];
  panels: Panel[];
  charts: Chart[];
}

/** A line or a bar. Its index gives it the same style in every panel. */
interface Series {
  name: string;
  index: number;
}

/** One combination of the swept fields that make neither the x axis nor the series. */
interface Panel {
  /** The title is empty if there is only one panel. */
  title: string;
  /** The index of the table's row, by series and then by step. A bar has only step 0. */
  rows: (number | null)[][];
}

type Chart = { kind: "plot"; column: number } | { kind: "card"; columns: number[] };

/** How a column is named and drawn. */
interface Measure {
  title: string;
  /** A sentence that keeps a reader from misreading the values. */
  note?: string;
  /** The heading in a range card. */
  heading?: string;
  /** The values are from 0 to 1, and are shown as percentages. */
  isShare?: boolean;
  /** The axis has only whole numbers. */
  isCount?: boolean;
  /** The values come only from runs that kill, so runs that do not kill must be marked. */
  needsKill?: boolean;
}

/** One series at one step. */
interface Point {
  value: number | null;
  /** The 10th and 90th percentiles of a median time to kill. */
  low: number | null;
  high: number | null;
  /** The share of runs that kill, if it is under 1 and the measure needs a kill. */
  killRate: number | null;
}

/** One column of the visible series in one panel, ready to draw. */
interface Plot {
  title: string;
  panel: Panel;
  data: ChartData;
  measure: Measure;
  lines: { series: Series; points: Point[] }[];
  width: number;
  /** The panels of a chart share the scale, and the room for the values beside bars. */
  scale: Scale;
  valuesWidth: number;
  /** A close-up shows values only up to about this one. */
  ceiling: number | null;
}

/** A drawing, without its heading: options for ECharts, and sentences that explain its marks. */
interface Figure {
  option: import("echarts").EChartsOption;
  height: number;
  notes: string[];
}

interface Scale {
  min: number;
  max: number;
  interval: number;
}

/** A table of text. A cell that warns of a missed kill is marked. */
interface Card {
  series: Series | null;
  header: string[];
  rows: { text: string; warns: boolean }[][];
}

declare const echarts: typeof import("echarts");
