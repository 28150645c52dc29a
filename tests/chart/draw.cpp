// Draws any table, so that the browser test can choose every name and number in a page.
//
// usage: projsim_draw_chart svg|page|watched [CHART...] <TABLE.json >OUTPUT
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/chart/charts.h"

int main(int argc, char** argv) {
  const std::string kind = argc > 1 ? argv[1] : "svg";
  const std::vector<std::string> charts(argv + std::min(argc, 2), argv + argc);
  try {
    const auto json = nlohmann::json::parse(std::cin);
    projsim::ChartTable table;
    json.at("title").get_to(table.title);
    json.at("axisCount").get_to(table.axis_count);
    json.at("header").get_to(table.header);
    json.at("rows").get_to(table.rows);
    std::cout << (kind == "svg" ? projsim::chart_svg(table, charts)
                                : projsim::chart_page(table, charts, kind == "watched"));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
