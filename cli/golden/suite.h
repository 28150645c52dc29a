// Finds the scenarios that `check`, `accept` and their like cover, and pairs them with goldens.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "cli/golden/layout.h"
#include "io/file/problem.h"

namespace projsim {

/// A scenario and its golden.
struct Case {
  enum class Kind : std::uint8_t {
    kScenario,
    kMisnamed,  ///< The scenario is in the suite's folder, under a wrong extension.
    kOutside,   ///< The golden is among the suite's, but the scenario is outside its folder.
    kOrphan,    ///< The golden has no scenario, so `scenario` is empty.
  };

  Path scenario;
  Path golden;
  Roots roots;
  Kind kind = Kind::kScenario;

  std::string name() const { return to_string(scenario.empty() ? golden : scenario); }
  Path relative_golden() const { return golden.lexically_relative(roots.goldens); }
};

/// The command-line options that select a suite.
struct SuiteOptions {
  std::vector<std::string> paths;
  std::string golden_dir;
  std::string scenario_dir;
  std::vector<std::string> filters;
  std::string jobs;

  void declare(Options& options);
  /// Returns `paths`, or the folder of scenarios if the user gave none.
  std::vector<std::string> paths_or_default() const;
  /// Throws `FileError` if one of `paths_or_default()` does not exist.
  void require_paths() const;
  Roots roots_of(const Path& path) const { return roots_for(path, {scenario_dir, golden_dir}); }

  /// Returns shell arguments that select the same suite, each preceded by a space.
  std::string arguments() const;
  /// Returns shell arguments that select one scenario and the same golden for it.
  std::string arguments_for(const Case& subject) const;
};

/// Returns the scenarios in order of path, then the misnamed ones, and then, if there is no filter,
/// the goldens that have no scenario in the suite. Throws `FileError` if a path does not exist, if
/// there is no scenario, or if two would share a golden.
std::vector<Case> find_suite(const SuiteOptions& options);

/// If a scenario outside "scenarios" would take the golden of one inside, returns the one inside.
std::optional<Path> owner_of_same_golden(const Case& subject);

/// Returns the first invalid or misnamed scenario in the whole folder that the goldens mirror,
/// whatever paths and filters `options` has.
std::optional<Path> find_invalid_scenario(const SuiteOptions& options);

/// Throws `std::runtime_error` if every scenario is a library.
void require_a_scenario(const std::vector<Case>& cases);

/// Returns the sorted files at any depth below `folder`, except hidden ones. It follows links. If
/// `folder` is no folder, there are none.
std::vector<Path> files_below(const Path& folder);

/// Returns `path` if it is a file, or else the scenarios among `files_below(path)`. Adds misnamed
/// scenarios to `misnamed`. Throws `FileError` if it finds no scenario.
std::vector<Path> scenarios_at(const Path& path, std::vector<Path>* misnamed);

/// Returns whether a file is meant as a scenario though it has the wrong extension. It is if the
/// extension is a near miss, such as ".txtbp", or if it parses with a timeline and is not a backup.
bool is_misnamed_scenario(const Path& file);
Problem misnamed_scenario_error(const Path& file);

/// Returns whether projsim wrote the file, even if it has been damaged since.
bool looks_like_a_golden(const Path& file);

/// One part of a suite that is split among several machines.
struct Shard {
  std::size_t index = 0;  ///< This counts from 0.
  std::size_t count = 1;
};

/// Parses "K/N", or reads Bazel's or Slurm's environment if `option` is empty. It also tells Bazel
/// that sharding is supported. Throws `std::runtime_error`.
Shard choose_shard(const std::string& option);

}  // namespace projsim
