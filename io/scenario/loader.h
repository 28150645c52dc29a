#pragma once

#include <optional>

#include "io/scenario/launcher_builder.h"
#include "io/scenario/load.h"

namespace projsim {

/// Loads a scenario, and keeps what it takes to build more commands for it.
class Loader {
 public:
  /// Throws `FileError` with every problem that it can find.
  Loader(const Path& path, LoadOptions options);
  Loader(const Loader&) = delete;
  Loader& operator=(const Loader&) = delete;
  ~Loader() = default;

  /// Both are of the scenario as it was loaded. After `release` the loader has no more use.
  LoadedScenario copy() const;
  LoadedScenario release();

  /// A command of a game, by the same rules as one of the timeline. Throws `std::invalid_argument`
  /// with its faults.
  Command::Action build_given(v1::Command& command);

 private:
  v1::Scenario& written() const { return documents_.all.front()->scenario(); }
  Scenario check_and_start();
  void build_start();
  std::optional<Command::Action> try_given(v1::Command& command);

  LoadOptions options_;
  Findings findings_;
  Documents documents_;
  Catalog catalog_;
  Scenario scenario_;
  BuildContext context_;
  std::optional<LauncherBuilder> launcher_builder_;
  LoadedScenario loaded_;  ///< All but the scenario.
  std::vector<bool> launchers_in_use_;
};

}  // namespace projsim
