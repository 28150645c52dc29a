// What the commands that run one scenario have in common.
#pragma once

#include <string>

#include "cli/command.h"
#include "io/scenario/load.h"

namespace projsim {

struct ScenarioInput {
  std::string path;
  std::string output = "-";
  std::string seed;
  std::vector<std::string> assignments;

  void declare(Options& options);
  /// Only the seed and the assignments.
  void declare_changes(Options& options);

  LoadOptions with_changes(LoadOptions options) const;

  /// Prints any warnings. Throws `FileError`, also if `output` would replace a file that it reads.
  LoadedScenario load(LoadOptions options) const;
};

/// Reads files, and adds each to `files`.
ReadFile noting_in(std::vector<Path>& files, const ReadFile& read = read_file);

/// For a file that has been read already, since standard input can be read only once. `bytes` must
/// outlast the result.
ReadFile with_known(const Path& known, const std::string& bytes, const ReadFile& read);

/// Throws `FileError` if writing `output` would destroy one of `inputs`.
void refuse_to_overwrite(const std::vector<Path>& inputs, const Path& output);

}  // namespace projsim
