// Chooses the shard of a suite to run, from --shard or from Bazel's or Slurm's environment.
#include <fmt/format.h>

#include <stdexcept>

#include "cli/golden/suite.h"
#include "io/file/output.h"
#include "io/file/platform.h"
#include "io/file/text.h"

namespace projsim {
namespace {

bool has_variable(const char* variable) { return !environment(variable).empty(); }

std::size_t number_in(const char* variable) {
  const auto number = parse_integer<std::uint32_t>(environment(variable));
  if (!number) {
    throw std::runtime_error(fmt::format("{} is {}, and not a whole number\n  give --shard K/N",
                                         variable, quote(environment(variable))));
  }
  return *number;
}

Shard from_option(const std::string& option) {
  const std::size_t slash = option.find('/');
  const std::size_t number = parse_integer<std::uint32_t>(option.substr(0, slash)).value_or(0);
  const std::size_t count = parse_integer<std::uint32_t>(option.substr(slash + 1)).value_or(0);
  if (slash == std::string::npos || number == 0 || number > count) {
    throw std::runtime_error("--shard takes K/N, with K from 1 to N, not " + quote(option));
  }
  return {number - 1, count};
}

Shard from_bazel() {
  const Shard shard{number_in("TEST_SHARD_INDEX"), number_in("TEST_TOTAL_SHARDS")};
  if (shard.index >= shard.count) {
    throw std::runtime_error("TEST_SHARD_INDEX is not below TEST_TOTAL_SHARDS");
  }
  return shard;
}

Shard from_slurm() {
  const std::size_t count = number_in("SLURM_ARRAY_TASK_COUNT");
  const std::size_t first = number_in("SLURM_ARRAY_TASK_MIN");
  const std::size_t id = number_in("SLURM_ARRAY_TASK_ID");
  const std::size_t step =
      has_variable("SLURM_ARRAY_TASK_STEP") ? number_in("SLURM_ARRAY_TASK_STEP") : 1;
  const std::size_t last = first + (count - 1) * step;
  // With task ids such as 1,3,8, no task can work out its shard, and scenarios would be missed.
  if (count == 0 || step == 0 || id < first || id > last || (id - first) % step != 0 ||
      (has_variable("SLURM_ARRAY_TASK_MAX") && number_in("SLURM_ARRAY_TASK_MAX") != last)) {
    throw std::runtime_error(
        "this Slurm job array is not an evenly spaced range\n  use one such as --array=1-8, or "
        "give --shard K/N");
  }
  return {(id - first) / step, count};
}

}  // namespace

Shard choose_shard(const std::string& option) {
  if (!option.empty()) {
    return from_option(option);
  }
  if (has_variable("TEST_SHARD_STATUS_FILE")) {
    // Bazel requires a test to create this file, to show that it supports sharding.
    write_file(environment("TEST_SHARD_STATUS_FILE"), "");
  }
  if (has_variable("TEST_TOTAL_SHARDS")) {
    return from_bazel();
  }
  return has_variable("SLURM_ARRAY_TASK_ID") ? from_slurm() : Shard{};
}

}  // namespace projsim
