// Builds a height field from its message, and from the file that it names.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "io/assets/height_image.h"
#include "io/scenario/build.h"

namespace projsim {
namespace {

using WrittenField = v1::Shape::HeightField;

const char* name_of_up(const HeightGrid& grid) { return grid.up == Axis::kY ? "y" : "z"; }

/// Fills the grid's counts, and its samples or its heights. Returns false after an error.
bool read_heights(const Source& source, HeightGrid& grid) {
  const auto& written = source.as<WrittenField>();
  const std::string& file = written.file();
  const auto columns = written.has_columns() ? std::optional(written.columns()) : std::nullopt;
  try {
    HeightImage image =
        file.empty()
            ? lay_out_heights(static_cast<std::uint64_t>(written.heights_size()), columns, {})
            : read_height_image(read_asset(file, source.context), path_from_text(file),
                                {columns, written.big_endian()});
    grid.columns = image.columns;
    grid.rows = image.rows;
    grid.samples = std::move(image.samples);
  } catch (const FileError& error) {
    const Problem& problem = error.problems().front();
    source.error_at(
        file.empty() ? "heights" : "file",
        fmt::format("height field{}{}: {}", file.empty() ? "" : " ", problem.file, problem.message),
        problem.hint);
    return false;
  }
  if (columns && *columns != grid.columns) {
    source.error_at("columns", fmt::format("{} is {} pixels wide", file, grid.columns),
                    "a PNG needs no columns");
    return false;
  }
  for (const double height : written.heights()) {
    grid.heights.push_back(to_fixed(height));
  }
  return true;
}

template <class T>
void reverse_rows(std::vector<T>& values, std::uint32_t columns) {
  std::reverse(values.begin(), values.end());
  for (auto row = values.begin(); row != values.end(); row += columns) {
    std::reverse(row, row + columns);
  }
}

/// Reports a size that leaves no room between the heights, or none for a file's heights.
bool check_size(const Source& source, const HeightGrid& grid) {
  const auto has_room = [&](Axis axis, std::uint32_t count) {
    return grid.size[axis].raw >= limits::kSmallestSize.raw * (count - 1);
  };
  const char* across = grid.up == Axis::kY ? "z" : "y";
  const Fixed scale = grid.size[grid.up];
  if (!has_room(Axis::kX, grid.columns) || !has_room(grid.across_rows(), grid.rows)) {
    source.error_at("size", fmt::format("a height field needs a size along x and {}", across),
                    "its heights must be at least 0.000001 apart");
    return false;
  }
  if (grid.heights.empty() && scale == Fixed{}) {
    source.error_at(
        "size", fmt::format("a height field from a file needs a size along {}", name_of_up(grid)),
        "that size is the height of a white pixel, or of the value 65535");
    return false;
  }
  if (!grid.heights.empty() && scale != Fixed{} && scale != Fixed::whole(1)) {
    source.warn_at(
        "size", fmt::format("size.{} does not scale the heights that are listed", name_of_up(grid)),
        "list the true heights, and leave out that part of size");
  }
  return true;
}

}  // namespace

std::shared_ptr<const HeightField> build_height_field(const Source& source) {
  const auto& written = source.as<WrittenField>();
  if (written.file().empty() == written.heights().empty()) {
    source.error("a height field needs either a file or heights");
    return nullptr;
  }
  const Direction& up = source.context.scenario.up;
  HeightGrid grid{.size = to_vec3(written.size()),
                  .up = std::abs(up.z.raw) > std::abs(up.y.raw) ? Axis::kZ : Axis::kY,
                  .flips_diagonals = written.flip_diagonals()};
  if (!read_heights(source, grid) || !check_size(source, grid)) {
    return nullptr;
  }
  if (written.flip_rows()) {
    reverse_rows(grid.samples, grid.columns);
    reverse_rows(grid.heights, grid.columns);
  }
  return make_height_field(std::move(grid));
}

}  // namespace projsim
