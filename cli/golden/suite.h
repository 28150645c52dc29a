// Finds the scenarios that `check`, `accept` and their like cover, and pairs them with goldens.
#pragma once

#include <cstddef>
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
  enum class Membership : std::uint8_t {
    kMember,
    kMisnamed,  ///< The scenario is in the suite's folder, under a wrong extension.
    kOutside,   ///< The golden is among the suite's, but the scenario is outside its folder.
  };

  Path scenario;  ///< This is empty for a golden that has no scenario.
  Path golden;
  Path root;     ///< The folder that the goldens mirror, as an absolute path.
  Path goldens;  ///< The folder of goldens that mirrors `root`.
  Membership membership = Membership::kMember;

  std::string name() const { return to_string(scenario.empty() ? golden : scenario); }
};

/// The command-line options that select a suite.
struct SuiteOptions {
  std::vector<std::string> paths;
  std::string golden_dir;
  std::string scenario_dir;
  std::vector<std::string> filters;
  std::string jobs;

  void declare(Options& options);
  std::size_t job_count() const;

  /// Returns shell arguments that select the same suite, each preceded by a space.
  std::string arguments() const;
  /// Returns shell arguments that select one scenario and the same golden for it.
  std::string arguments_for(const Case& subject) const;
};

struct Suite {
  std::vector<Case> cases;  ///< These are sorted by path.
  /// Misnamed scenarios, and goldens that have no scenario in the suite. Such goldens are looked
  /// for only when whole folders are selected with no filter.
  std::vector<Case> strays;
};

/// Throws `FileError` if a path does not exist, if there is no scenario, or if two would share a
/// golden.
Suite find_suite(const SuiteOptions& options);

/// If a scenario outside "scenarios" would take the golden of one inside, returns the one inside.
std::optional<Path> rightful_owner(const Case& subject);

/// Returns the files and folders in which the suite's scenarios and goldens are, or would be.
std::vector<Path> places_of(const SuiteOptions& options);

/// Returns `path` if it is a file, or else the sorted scenarios at any depth below it, except
/// hidden ones. Adds misnamed scenarios to `misnamed`. Throws `FileError` if it finds none.
std::vector<Path> scenarios_at(const Path& path, std::vector<Path>* misnamed = nullptr);

/// Returns the first invalid or misnamed scenario in the whole folder that the goldens mirror,
/// whatever paths and filters `options` has.
std::optional<Path> find_invalid_scenario(const SuiteOptions& options);

/// Throws `std::runtime_error` if every case is a library.
void require_a_scenario(const std::vector<Case>& cases);

/// Returns whether a file is meant as a scenario though it has the wrong extension. It is if the
/// extension is a near miss, such as ".txtbp", or if it parses with a timeline and is not a backup.
bool is_misnamed_scenario(const Path& file);
Problem misnamed_scenario_error(const Path& file);

/// One part of a suite that is split among several machines.
struct Shard {
  std::size_t index = 0;  ///< This counts from 0.
  std::size_t count = 1;

  /// Cases are dealt out in turn, so that the sizes of shards differ by at most one.
  bool has(std::size_t place) const { return place % count == index; }
};

/// Parses "K/N", or reads Bazel's or Slurm's environment if `option` is empty. It also tells Bazel
/// that sharding is supported. Throws `std::runtime_error`.
Shard choose_shard(const std::string& option);

}  // namespace projsim
