// What a branch did to the goldens, for its reviewer.
#pragma once

#include <projsim/numbers.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/lines.h"
#include "io/file/files.h"

namespace projsim {

struct GoldenChange {
  /// In the order in which a reviewer wants them.
  enum class Kind : std::uint8_t { kDamaged, kKills, kOutcome, kAdded, kRemoved, kDrift, kSame };

  std::string golden;
  Kind kind = Kind::kSame;
  std::string cause;  ///< What it is grouped by.
  std::string extent{};
  std::vector<std::string> kills{};
  Lines details{};
  std::string json = "null";
};

/// The goldens at `paths` that differ between the working tree and where it parted from `base`,
/// grouped by cause, with the weightiest first. Throws `std::runtime_error` if git fails.
std::vector<GoldenChange> find_golden_changes(const std::string& base,
                                              const std::vector<Path>& paths,
                                              std::optional<Fixed> tolerance);

Lines branch_as_text(const std::vector<GoldenChange>& changes);
std::string branch_as_markdown(const std::vector<GoldenChange>& changes);
std::string branch_as_json(const std::vector<GoldenChange>& changes);

}  // namespace projsim
