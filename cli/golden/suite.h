// Which scenarios a command covers.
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

struct Case {
  enum class Membership : std::uint8_t {
    kMember,
    kMisnamed,  ///< The scenario is in the suite's folder, under a wrong extension.
    kOutside,   ///< The golden is among the suite's, but the scenario is outside its folder.
  };

  Path scenario;  ///< Empty for a golden that has none.
  Path golden;
  Path root;     ///< The folder that the goldens mirror, as an absolute path.
  Path goldens;  ///< The folder that mirrors it.
  Membership membership = Membership::kMember;

  std::string name() const { return to_string(scenario.empty() ? golden : scenario); }
};

struct SuiteOptions {
  std::vector<std::string> paths;
  std::string golden_dir;
  std::string scenario_dir;
  std::vector<std::string> filters;
  std::string jobs;

  void declare(Options& options);
  std::size_t job_count() const;

  /// For a shell: the arguments that name the same suite, each after a space.
  std::string arguments() const;
  /// For a shell: the arguments that name one scenario, and find the same golden for it.
  std::string arguments_for(const Case& subject) const;
};

struct Suite {
  std::vector<Case> cases;  ///< In order of path.
  /// Misnamed scenarios, and goldens that have no scenario in the suite. Such goldens are looked
  /// for only under whole folders, with no filter.
  std::vector<Case> strays;
};

/// Throws `FileError` if a path does not exist, if there is no scenario, or if two would share a
/// golden.
Suite find_suite(const SuiteOptions& options);

/// For a copy of a scenario that is kept outside "scenarios", the one in there whose golden it
/// would take.
std::optional<Path> rightful_owner(const Case& subject);

/// The files and folders in which the suite's scenarios and goldens are, or would be.
std::vector<Path> places_of(const SuiteOptions& options);

/// A file itself, or the scenarios at any depth in a folder, in order. Hidden ones are left out.
/// Adds the folder's misnamed scenarios to `misnamed`. Throws `FileError` for a folder with none.
std::vector<Path> scenarios_at(const Path& path, std::vector<Path>* misnamed = nullptr);

/// The first invalid or misnamed scenario in the whole folder that the goldens mirror, whatever
/// paths and filters `options` has.
std::optional<Path> find_invalid_scenario(const SuiteOptions& options);

/// Throws `std::runtime_error` if every case is a library.
void require_a_scenario(const std::vector<Case>& cases);

}  // namespace projsim
