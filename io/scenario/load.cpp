#include "io/scenario/load.h"

#include "io/scenario/loader.h"

namespace projsim {

LoadedScenario load_scenario(const Path& path, const LoadOptions& options) {
  return Loader(path, options).release();
}

ReadFile reading_only(const Path& path, const std::string& bytes) {
  return [path, &bytes](const Path& file) {
    if (file != path) {
      throw FileError({.file = to_string(file), .message = "it is not inside the scenario"});
    }
    return bytes;
  };
}

LoadedScenario load_inlined(const std::string& bytes, const std::string& name,
                            LoadOptions options) {
  const Path inside = "scenario.pb";
  options.read = reading_only(inside, bytes);
  try {
    return load_scenario(inside, options);
  } catch (const FileError& error) {
    std::vector<Problem> problems = error.problems();
    for (Problem& problem : problems) {
      problem.file = name;
    }
    throw FileError(problems);
  }
}

}  // namespace projsim
