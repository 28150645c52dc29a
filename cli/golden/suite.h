// Which scenarios a command covers, and where their goldens are.
#pragma once

#include <string>
#include <vector>

#include "cli/command.h"
#include "proto/io/files.h"

namespace projsim {

struct Case {
  Path scenario;
  Path golden;
  Path root;  ///< The folder that the goldens mirror, as an absolute path.
};

struct SuiteOptions {
  std::vector<std::string> paths;
  std::string golden_dir;
  std::string scenario_dir;

  void declare(Options& options);

  /// The arguments, for a shell, that name one scenario and find the same golden for it.
  std::string arguments_for(const Case& subject) const;
};

/// A file itself, or the scenarios at any depth in a folder, in order. Hidden ones are left out.
/// Throws `FileError` for a folder with none.
std::vector<Path> scenarios_at(const Path& path);

/// In order of path. Throws `FileError` if a path does not exist, if there is no scenario, or if
/// two would share a golden.
std::vector<Case> find_cases(const SuiteOptions& options);

}  // namespace projsim
