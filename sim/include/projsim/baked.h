// A scenario in a form that the simulator loads by itself. docs/how-to/embedding.md describes the
// format.
#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

namespace projsim {

/// A hash of each input that a run used: "projectile arrow", "world", "timeline" and so on.
using Fingerprints = std::map<std::string, std::uint64_t>;

/// The fingerprint of a scenario's tick rate, seed and last tick, which has the name "settings".
std::uint64_t fingerprint_of_settings(const Scenario& scenario);
std::uint64_t combine_fingerprints(const Fingerprints& prints);

/// All that a game needs of a scenario's files. Later releases add members at the end.
struct BakedScenario {
  Scenario scenario{};  ///< As a game runs it: live, and with no budget.
  Fingerprints inputs{};
  /// The files as one binary protobuf message. The simulator only copies it into recordings.
  std::string source{};
  // These are for `make_scripted`.
  bool scripted_is_live = false;
  Budget scripted_budget{};
  std::vector<LauncherId>
      game_only_launchers{};  ///< No command uses them, and nobody carries them.

  /// Changes the scenario to run as `projsim run` does.
  void make_scripted();

  static constexpr void rows(auto& self, auto& row) {
    row(kComputed, self.scenario);
    row(kComputed, self.inputs);
    row(kComputed, self.source);
    row(kComputed, self.scripted_is_live);
    row(kComputed, self.scripted_budget);
    row(kComputed, self.game_only_launchers);
  }
};

inline constexpr std::string_view kBakedMagic = "\x89projsim-baked\r\n\x1a\n";

/// Returns the bytes of a baked file, which are the same on every platform.
std::string bake(const BakedScenario& baked);

/// Reads a baked file of this or an earlier release. Throws `std::invalid_argument` with the cause
/// if it is damaged, or is from a later release.
BakedScenario unbake(std::string_view bytes);

}  // namespace projsim
