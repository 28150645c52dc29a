// A small scenario for the tests of sweep and --set, and a reader of sweep's table.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "io/file/text.h"
#include "tests/support/scene.h"

namespace projsim::test {

/// A hitscan shot every half second, six in all, at a ball with 100 health.
inline const std::string kRange =
    "world { actors " + ball("foe", 1, {0, 0, 11}, "health: 100") + "}" +
    "projectiles { name: 'shot' movement { hitscan {} } damage { amount: 10 "
    "} } launchers { name: 'gun' projectile: 'shot' }"
    "timeline { times: 6 every: 30 fire { launcher: 'gun' } }";

using TableRow = std::map<std::string, std::string, std::less<>>;

/// Reads CSV that has a header and no quotes.
inline std::vector<TableRow> rows_in(std::string_view csv) {
  const std::vector<std::string_view> header = split_trimmed(take_line(csv), ',');
  std::vector<TableRow> rows;
  while (!csv.empty()) {
    const std::vector<std::string_view> cells = split_trimmed(take_line(csv), ',');
    TableRow& row = rows.emplace_back();
    for (std::size_t i = 0; i < header.size(); ++i) {
      row.emplace(header[i], i < cells.size() ? cells[i] : "");
    }
  }
  return rows;
}

}  // namespace projsim::test
