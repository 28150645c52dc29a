// The page: a legend that hides series, charts with hover values, and the whole table.
"use strict";

/** @type {ChartData} */
let pageData;
/** The names of the hidden series. They stay hidden when a watched page gets new data. */
const hiddenNames = new Set();

/** @param {string} selector */
const select = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/**
 * Strings among `children` become text, never markup.
 * @param {string} tag @param {string} className @param {(Node | string)[]} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {Series} series */
function keyElement(series) {
  const key = element("span", "key");
  key.innerHTML = `<svg width="${KEY_WIDTH}" height="12" viewBox="0 -6 ${KEY_WIDTH} 12">${legendKey(pageData, series)}</svg>`;
  return key;
}

/** @param {string[]} header @param {Card["rows"]} rows */
function tableElement(header, rows) {
  const cellsOf = (/** @type {Card["rows"][0]} */ row) =>
    row.map((cell) => element("td", cell.warns ? "warns" : "", cell.text));
  return element(
    "table",
    "",
    element("thead", "", element("tr", "", ...header.map((name) => element("th", "", name)))),
    element("tbody", "", ...rows.map((row) => element("tr", "", ...cellsOf(row))))
  );
}

/**
 * Lists every visible series at one step, in the order of the lines.
 * @param {Plot} plot @param {number} step
 */
function hoverValues(plot, step) {
  const valueOf = (/** @type {Plot["lines"][0]} */ line) =>
    line.points[step].value ?? Number.MAX_VALUE;
  const rows = [...plot.lines]
    .sort((a, b) => valueOf(b) - valueOf(a))
    .map(({ series, points }) =>
      element(
        "tr",
        "",
        element("td", "", keyElement(series), series.name),
        element(
          "td",
          points[step].killRate === null ? "" : "warns",
          describePoint(plot.measure, points[step])
        )
      )
    );
  const heading =
    pageData.xColumn === null
      ? plot.measure.title
      : `${pageData.xLabel} = ${pageData.xValues[step]}`;
  return element("div", "hover", element("b", "", heading), element("table", "", ...rows));
}

/** @param {Plot} plot @returns {import("echarts").TooltipComponentOption} */
function tooltipOf(plot) {
  return {
    trigger: "axis",
    confine: true,
    transitionDuration: 0,
    formatter: (params) => {
      const index = [params].flat()[0].dataIndex;
      return pageData.xColumn === null
        ? hoverValues({ ...plot, lines: [plot.lines[index]] }, 0)
        : hoverValues(plot, index);
    },
  };
}

/** @param {Panel} panel */
const panelHeading = (panel) => (panel.title === "" ? "" : element("h3", "panel", panel.title));

/** @param {Plot} plot */
function plotSection(plot) {
  const { option, height, notes } = figureOf(plot);
  const holder = element("div", "plot");
  echarts
    .init(holder, null, { renderer: "svg", width: plot.width, height })
    .setOption({ ...option, tooltip: tooltipOf(plot) });
  return element(
    "section",
    "",
    element("h2", "", plot.title),
    panelHeading(plot.panel),
    element("p", "", notes.join(" ")),
    holder
  );
}

/** @param {Panel} panel @param {number[]} columns @param {Series[]} visible */
function cardSection(panel, columns, visible) {
  const cards = rangeCards(pageData, panel, columns, visible).map(({ series, header, rows }) =>
    element(
      "div",
      "card",
      series ? element("h3", "", keyElement(series), series.name) : "",
      tableElement(header, rows)
    )
  );
  return element(
    "section",
    "",
    element("h2", "", "Range card"),
    panelHeading(panel),
    element("div", "cards", ...cards)
  );
}

function drawCharts() {
  const main = select("main");
  const visible = pageData.series.filter((series) => !hiddenNames.has(series.name));
  const width = Math.max(main.clientWidth, 560);
  const oldCharts = [...main.querySelectorAll("div.plot")].map((holder) =>
    echarts.getInstanceByDom(/** @type {HTMLElement} */ (holder))
  );
  main.replaceChildren(
    ...pageData.charts.flatMap((chart) =>
      chart.kind === "card"
        ? pageData.panels.map((panel) => cardSection(panel, chart.columns, visible))
        : plotsOf(pageData, chart.column, visible, width).map(plotSection)
    )
  );
  oldCharts.forEach((chart) => chart?.dispose());
  document.querySelectorAll("nav button.series").forEach((button, index) => {
    button.ariaPressed = String(!hiddenNames.has(pageData.series[index].name));
  });
}

/** @param {Series} series */
function legendButton(series) {
  const button = element("button", "series", keyElement(series), series.name);
  button.title = "Click to hide or show. Shift-click to show only this.";
  button.onclick = (event) => {
    if (event.shiftKey) {
      pageData.series.forEach((other) => hiddenNames.add(other.name));
    }
    if (!hiddenNames.delete(series.name)) {
      hiddenNames.add(series.name);
    }
    drawCharts();
  };
  return button;
}

/** @param {ChartData} data */
function showData(data) {
  pageData = data;
  document.title = `${data.title} - projsim`;
  select("h1").textContent = data.title;
  select("#fixed").textContent = data.fixed;
  const runs = runsNote(data);
  select("#runs").textContent = runs.text;
  select("#runs").classList.toggle("warns", runs.warns);

  const showAll = element("button", "all", "Show all");
  showAll.onclick = () => {
    hiddenNames.clear();
    drawCharts();
  };
  select("nav").replaceChildren(...data.series.map(legendButton), showAll);
  select("nav").hidden = data.series.length < 2 && hiddenNames.size === 0;

  const rows = data.rows.map((row) => row.map((text) => ({ text, warns: false })));
  select("#table .scroller").replaceChildren(tableElement(data.header, rows));
  drawCharts();
}

showData(JSON.parse(select("#data").textContent ?? ""));
addEventListener("resize", drawCharts);
