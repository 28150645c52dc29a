// Loads a scenario, and keeps what is needed to build a game's commands for it.
#pragma once

#include <optional>

#include "io/scenario/launchers.h"

namespace projsim {

class Loader {
 public:
  /// Throws `FileError` with every problem that it can find.
  Loader(const Path& path, LoadOptions options);
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader() = default;

  /// Both return the scenario as it was loaded. The loader cannot be used after `release`.
  LoadedScenario copy() const { return loaded_; }
  LoadedScenario release();

  /// Builds a game's command by the same rules as one in the timeline. Throws
  /// `std::invalid_argument` with its faults.
  Command::Action build_live_command(v1::Command& command);

 private:
  v1::Scenario& written() const { return documents_.all.front()->scenario(); }
  void build_settings();
  /// Checks `live.start`, the saved state that the run begins from, and copies it to the scenario.
  void build_start();
  void add_optional_outputs();
  std::optional<Command::Action> try_live_command(v1::Command& command);

  LoadOptions options_;
  Diagnostics diagnostics_;
  Documents documents_;
  Catalog catalog_;
  LoadedScenario loaded_;
  BuildContext context_;
  std::optional<LauncherBuilder> launchers_;
  std::vector<bool> launchers_in_use_;  ///< By id, as they were when the scenario was loaded.
};

}  // namespace projsim
