// Decides what a table's charts show: their rows, their labels and the list of charts.
#pragma once

#include "cli/chart/charts.h"

namespace projsim {

/// Returns the `ChartData` of page/types.d.ts as JSON. The text is ASCII and has no "<", so a page
/// can hold it as it is.
std::string chart_data(const ChartTable& table, const std::vector<std::string>& charts);

}  // namespace projsim
