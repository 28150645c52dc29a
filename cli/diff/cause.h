// Why two runs differ: the inputs that changed, and the values in them if those are known.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "cli/lines.h"
#include "io/log/header.h"

namespace projsim {

/// One edit to a scenario or to a file that it uses.
struct FieldChange {
  /// `values` has these for a field that is not set, and for a message that is.
  static constexpr std::string_view kAbsent = "absent";
  static constexpr std::string_view kPresent = "present";

  std::string kind{};   ///< Such as "projectile" or "file". It is empty outside a definition.
  std::string name{};   ///< The name of the definition or the file.
  std::string field{};  ///< Such as "damage.amount". It is empty for a change to the whole.
  /// The old and the new value, as the text format spells them. Both are empty if unknown.
  std::array<std::string, 2> values{};
  Problem place{};  ///< Where the new value is written.

  /// Returns a phrase such as "arrow damage.amount 40 → 30".
  std::string words() const;
  /// Returns `words()`, followed by the file and the line in brackets.
  std::string words_and_place() const;
};

/// Returns "FILE:LINE", or only the file if the line is unknown.
std::string file_and_line(const Problem& place);

struct Cause {
  std::array<Fingerprints, 2> fingerprints{};  ///< Those of the old log, and of the new one.
  std::vector<FieldChange> changes{};
  /// The names of the fingerprints that differ, other than those that `changes` accounts for.
  std::vector<std::string> inputs{};
  std::vector<std::string> notes{};  ///< Causes outside the scenario, such as a new revision.

  bool is_in_scenario() const { return !changes.empty() || !inputs.empty(); }
  /// Returns a phrase for each change, and then one for all the rest, such as "the world changed".
  /// A long list is abridged.
  std::vector<std::string> phrases() const;
  /// Returns a line that starts with "cause: " for each phrase.
  Lines lines() const;
  /// Returns a text that is equal for two causes if the same edit is behind both.
  std::string key() const;
};

}  // namespace projsim
