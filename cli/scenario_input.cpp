#include "cli/scenario_input.h"

#include "cli/console.h"
#include "cli/external/project.h"
#include "cli/option_values.h"

namespace projsim {

void ScenarioInput::declare(Options& options) {
  declare_path(options);
  declare_output(options);
  declare_changes(options);
}

void ScenarioInput::declare_path(Options& options) {
  options.required(
      {"SCENARIO", "The scenario: a .txtpb, .json or .pb file, or - for standard input"}, path);
}

void ScenarioInput::declare_output(Options& options) {
  options.optional({"-o,--output", "Write the output to FILE (default: standard output)", "FILE"},
                   output);
}

void ScenarioInput::declare_changes(Options& options) {
  options.optional({"--seed", "Use N as the random seed (default: the scenario's seed)", "N"},
                   seed);
  options.optional({"--set", "Override a field of the scenario, such as projectiles.arrow.speed=60",
                    "PATH=VALUE"},
                   assignments);
}

LoadOptions ScenarioInput::with_changes(LoadOptions options) const {
  options.seed = seed_option(seed);
  for (const std::string& assignment : assignments) {
    options.assignments.push_back(assignment_option(assignment));
  }
  return options;
}

LoadedScenario ScenarioInput::load(LoadOptions options) const {
  std::vector<Path> inputs;
  options.read = listing_reader(inputs, options.read);
  LoadedScenario loaded = load_scenario(path, with_changes(options));
  if (loaded.external) {
    inputs.push_back(project_file_for(path));
  }
  refuse_to_overwrite(inputs, output);
  if (loaded.is_library() && !options.with_descriptions && !options.for_a_game) {
    loaded.warnings.push_back({.file = name(),
                               .message = "the scenario has no timeline, so nothing happens",
                               .severity = Problem::Severity::kWarning});
  }
  print_problems(loaded.warnings);
  return loaded;
}

ReadFile listing_reader(std::vector<Path>& files, const ReadFile& read) {
  return [&files, read](const Path& file) { return read(files.emplace_back(file)); };
}

ReadFile preloaded_reader(const Path& known, const std::string& bytes, const ReadFile& read) {
  return [known, &bytes, read](const Path& file) { return file == known ? bytes : read(file); };
}

std::string FileCache::read(const Path& path) {
  const std::scoped_lock lock(mutex_);
  const auto known = files_.find(path);
  return known != files_.end() ? known->second : files_.emplace(path, read_(path)).first->second;
}

void refuse_to_overwrite(const std::vector<Path>& inputs, const Path& output) {
  for (const Path& input : inputs) {
    std::error_code missing;
    if (!is_standard_stream(input) && !is_standard_stream(output) &&
        std::filesystem::equivalent(input, output, missing)) {
      throw FileError({.file = to_string(output),
                       .message = "the output would overwrite this file, which is an input",
                       .hint = "choose another name for the output"});
    }
  }
}

}  // namespace projsim
