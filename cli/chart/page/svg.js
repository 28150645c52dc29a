// Lays out the SVG file: a title, a legend, and then each chart under the one before.
"use strict";

var FILE_WIDTH = 1000;
var MARGIN = 20;
var INNER_WIDTH = FILE_WIDTH - 2 * MARGIN;

/** @typedef {{ svg: string, height: number }} Block */

/** @param {string} text @param {number} x @param {number} y @param {string} [attributes] */
function svgText(text, x, y, attributes) {
  var start = '<text x="' + x + '" y="' + y + '" ' + (attributes || "") + ">";
  return start + echarts.format.encodeHTML(text) + "</text>\n";
}

/** @param {string} svg @param {number} x @param {number} y */
function moved(svg, x, y) {
  return '<g transform="translate(' + x + " " + y + ')">\n' + svg + "</g>\n";
}

/**
 * Sets blocks out in rows of `across`.
 * @param {Block[]} blocks @param {number} across @returns {Block}
 */
function arranged(blocks, across) {
  var top = 0;
  var bottom = 0;
  var parts = blocks.map(function (block, index) {
    top = index % across === 0 ? bottom : top;
    bottom = Math.max(bottom, top + block.height);
    return moved(block.svg, Math.round(((index % across) * INNER_WIDTH) / across), top);
  });
  return { svg: parts.join(""), height: bottom };
}

/** @param {string} text @param {number} size @param {string} attributes @returns {Block} */
function paragraphBlock(text, size, attributes) {
  var lines = wrapText(text, INNER_WIDTH, size).map(function (line, index) {
    var y = size + index * (size + 6);
    return svgText(
      fitText(line, INNER_WIDTH, size),
      0,
      y,
      attributes + ' font-size="' + size + '"'
    );
  });
  return { svg: lines.join(""), height: lines.length * (size + 6) };
}

/**
 * @param {string} title @param {number} size @param {string} subtitle @param {string} note
 * @returns {Block}
 */
function headingBlock(title, size, subtitle, note) {
  var bold = 'font-weight="bold"';
  return arranged(
    [
      { svg: "", height: 16 },
      paragraphBlock(title, size, bold),
      paragraphBlock(subtitle, 13, bold),
      paragraphBlock(note, 12, 'fill="' + MUTED + '"'),
    ],
    1
  );
}

/** @param {ChartData} data @param {Series} series @param {number} width @returns {Block} */
function legendEntry(data, series, width) {
  var name = svgText(fitText(series.name, width - KEY_WIDTH - 16, 12), KEY_WIDTH + 6, 14);
  return { svg: moved(legendKey(data, series), 0, 10) + name, height: 20 };
}

/** @param {ChartData} data @returns {Block} */
function legendBlock(data) {
  var across = Math.floor(INNER_WIDTH / (namesWidth(data.series, 800) + KEY_WIDTH + 24));
  var entries = data.series.map(function (series) {
    return legendEntry(data, series, INNER_WIDTH / across);
  });
  return arranged(entries, across);
}

/** @param {Plot} plot @returns {Block} */
function plotBlock(plot) {
  var figure = figureOf(plot);
  var chart = echarts.init(null, null, {
    renderer: "svg",
    ssr: true,
    width: INNER_WIDTH,
    height: figure.height,
  });
  chart.setOption(figure.option);
  var svg = chart.renderToSVGString();
  chart.dispose();
  var heading = headingBlock(plot.title, 15, plot.panel.title, figure.notes.join(" "));
  return arranged([heading, { svg: svg, height: figure.height }], 1);
}

/** @param {ChartData} data @param {Card} card @param {number} width @returns {Block} */
function cardBlock(data, card, width) {
  var labelWidth = data.xColumn === null ? namesWidth(data.series, width / 3) + 8 : 64;
  var columnWidth = Math.min(90, (width - labelWidth) / Math.max(card.header.length - 1, 1));
  var fullWidth = labelWidth + (card.header.length - 1) * columnWidth;
  /** @param {string} text @param {number} column @param {number} y @param {string} colour */
  function cell(text, column, y, colour) {
    var fill = 'fill="' + colour + '"';
    return column === 0
      ? svgText(fitText(text, labelWidth, 11), 4, y, fill)
      : svgText(
          text,
          Math.round(labelWidth + column * columnWidth - 4),
          y,
          fill + ' text-anchor="end"'
        );
  }
  var parts = card.series ? [legendEntry(data, card.series, width).svg] : [];
  var top = card.series ? 20 : 0;
  var headings = card.header.map(function (heading, column) {
    return wrapText(heading, column === 0 ? labelWidth : columnWidth - 8, 11);
  });
  var lineCount = headings.reduce(function (most, lines) {
    return Math.max(most, lines.length);
  }, 0);
  top += 14 * lineCount;
  headings.forEach(function (lines, column) {
    lines.forEach(function (line, index) {
      parts.push(cell(line, column, top - 14 * (lines.length - 1 - index), MUTED));
    });
  });
  top += 6;
  card.rows.forEach(function (row, index) {
    if (index % 2 === 0) {
      parts.push('<rect y="' + top + '" width="' + fullWidth + '" height="18" fill="#f3f5f8"/>\n');
    }
    row.forEach(function (entry, column) {
      parts.push(cell(entry.text, column, top + 13, entry.warns ? WARNING : INK));
    });
    top += 18;
  });
  return { svg: '<g class="card" font-size="11">\n' + parts.join("") + "</g>\n", height: top + 16 };
}

/** @param {ChartData} data @param {Panel} panel @param {number[]} columns @returns {Block} */
function cardsBlock(data, panel, columns) {
  var cards = rangeCards(data, panel, columns, data.series);
  var across = Math.min(cards.length, 2);
  var blocks = cards.map(function (card) {
    return cardBlock(data, card, INNER_WIDTH / across - 16);
  });
  return arranged([headingBlock("Range card", 15, panel.title, ""), arranged(blocks, across)], 1);
}

/**
 * Returns the file in UTF-8. chart_svg.cpp calls this function.
 * @param {string} json
 */
function drawSvgFile(json) {
  /** @type {ChartData} */
  var data = JSON.parse(json);
  var runs = runsNote(data);
  var blocks = [
    headingBlock(data.title, 20, "", data.fixed),
    paragraphBlock(runs.text, 12, 'fill="' + (runs.warns ? WARNING : MUTED) + '"'),
  ];
  if (data.series.length > 1 && data.xColumn !== null) {
    blocks.push(legendBlock(data));
  }
  data.charts.forEach(function (chart) {
    blocks = blocks.concat(
      chart.kind === "card"
        ? data.panels.map(function (panel) {
            return cardsBlock(data, panel, chart.columns);
          })
        : plotsOf(data, chart.column, data.series, INNER_WIDTH).map(plotBlock)
    );
  });
  var body = arranged(blocks, 1);
  var height = body.height + MARGIN;
  var file = [
    '<svg xmlns="http://www.w3.org/2000/svg" width="' + FILE_WIDTH + '" height="' + height + '"',
    ' viewBox="0 0 ' + FILE_WIDTH + " " + height + '"',
    ' font-family="' + FONT + '" font-size="12" fill="' + INK + '">\n',
    "<title>" + echarts.format.encodeHTML(data.title) + "</title>\n",
    '<rect width="100%" height="100%" fill="#fff"/>\n',
    moved(body.svg, MARGIN, 0),
    "</svg>\n",
  ].join("");
  // XML forbids these two characters, even if they are escaped.
  return new TextEncoder().encode(
    file.split("\ufffe").join("\ufffd").split("\uffff").join("\ufffd")
  );
}
