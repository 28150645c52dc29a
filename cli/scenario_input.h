// The options and the loading that are shared by the commands that take one scenario.
#pragma once

#include <map>
#include <mutex>
#include <string>
#include <vector>

#include "cli/command.h"
#include "io/scenario/load.h"

namespace projsim {

struct ScenarioInput {
  std::string path;
  std::string output = "-";
  std::string seed;
  std::vector<std::string> assignments;

  /// Declares SCENARIO, --output, --seed and --set.
  void declare(Options& options);
  void declare_path(Options& options);
  void declare_output(Options& options);
  /// Declares only --seed and --set.
  void declare_changes(Options& options);
  LoadOptions with_changes(LoadOptions options) const;
  /// Loads the scenario and prints its warnings. Throws `FileError` if the scenario is invalid, or
  /// if `output` is one of the files that were read.
  LoadedScenario load(LoadOptions options) const;

  /// Returns what messages call the scenario.
  std::string name() const { return input_name(path); }
};

/// Returns a reader that adds the path of each file that it reads to `files`.
ReadFile listing_reader(std::vector<Path>& files, const ReadFile& read = read_file);

/// Returns a reader that gives `bytes` for the file `known`, which may be standard input and so
/// cannot be read twice. `bytes` must outlast the reader.
ReadFile preloaded_reader(const Path& known, const std::string& bytes, const ReadFile& read);

/// Reads each file once, so that every load sees the same bytes, even from standard input. It is
/// safe to use from several threads.
class FileCache {
 public:
  explicit FileCache(ReadFile read = read_file) : read_(std::move(read)) {}
  std::string read(const Path& path);

 private:
  ReadFile read_;
  std::mutex mutex_;
  std::map<Path, std::string> files_;
};

/// Throws `FileError` if writing `output` would destroy one of `inputs`.
void refuse_to_overwrite(const std::vector<Path>& inputs, const Path& output);

}  // namespace projsim
