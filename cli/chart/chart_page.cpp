// Writes the page of charts, which page/page.js draws in the browser.
#include <fmt/format.h>

#include "cli/chart/chart_data.h"
#include "cli/embedded.h"

namespace projsim {

// The content security policy stops the page from fetching anything, except that a watched page
// loads itself in a frame. That copy stops at the watch script, which therefore comes first.
std::string chart_page(const ChartTable& table, const std::vector<std::string>& charts,
                       bool reloads) {
  return fmt::format(
      R"(<!doctype html>
<html lang="en">
<meta name="generator" content="projsim">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'{frames}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>projsim</title>
<script id="data" type="application/json">{data}</script>
{watch}<style>
{style}</style>
<header><h1></h1><p id="fixed"></p><p id="runs"></p></header>
<nav aria-label="Legend"></nav>
<main><noscript>The charts need JavaScript.</noscript></main>
<section id="table"><h2>All results</h2><div class="scroller"></div></section>
<script>
{echarts}</script>
<script>
{script}</script>
</html>
)",
      fmt::arg("frames", reloads ? "; frame-src 'self' file:" : ""),
      fmt::arg("data", chart_data(table, charts)),
      fmt::arg("watch",
               reloads ? fmt::format("<script>\n{}</script>\n", embedded::watch_script()) : ""),
      fmt::arg("style", embedded::chart_style()), fmt::arg("echarts", embedded::echarts_js()),
      fmt::arg("script", embedded::chart_page_script()));
}

}  // namespace projsim
