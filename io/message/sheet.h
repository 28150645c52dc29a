// Reads a spreadsheet of weapons, saved as CSV, as a library of launchers and projectiles.
// docs/reference/spreadsheets.md gives the rules.
#pragma once

#include <projsim/v1/scenario.pb.h>

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/file/files.h"
#include "io/file/problem.h"

namespace projsim {

/// Whether the file's name ends in .csv or .tsv.
bool is_sheet_file(const Path& path);

/// Throws `FileError`, which says to save it as CSV, if the file is such as an .xlsx.
void refuse_workbook(const Path& path);

/// What a spreadsheet needs to know of the world that its weapons are used in.
struct SheetWorld {
  std::array<double, 3> up{0, 1, 0};  ///< Of any length but 0.
  double metre = 1;                   ///< How many of the world's units of length make a metre.

  bool operator==(const SheetWorld&) const = default;
};

struct SheetReport {
  std::vector<Problem> errors;
  std::vector<Problem> warnings;
  /// Where the cell for each field starts in the text, by a path such as "launchers[2].magazine".
  std::unordered_map<std::string, std::size_t> field_offsets;
};

/// Adds a launcher and a projectile to `scenario` for each weapon in `text`, which is the decoded
/// content of `file`. A cell with an error is left out. Throws `FileError` if no row can be read.
SheetReport read_sheet(std::string_view text, const std::string& file, const SheetWorld& world,
                       v1::Scenario& scenario);

}  // namespace projsim
