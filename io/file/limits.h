// Limits on input, so that a typing mistake is refused before it takes all the time or memory.
// They are the same for the whole process. docs/reference/limits.md lists them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "io/file/problem.h"

namespace projsim {

enum class Limit : std::uint8_t {
  kFileSize,
  kLogSize,
  kLevelSize,
  kNesting,
  kImportDepth,
  kExtendsDepth,
  kErrors,
  kObjects,
  kCommands,
  kTriangles,
  kFaceCorners,
  kCells,
  kTicks,
  kProjectilesInARun,
  kLiveProjectiles,
  kEventsInARun,
  kEventsInATick,
  kContactsInATick,
  kSteps,
};

/// The value of a limit: its default, unless PROJSIM_LIMITS or `set_limits` changed it. Throws
/// `std::runtime_error` if that environment variable is malformed.
std::uint64_t limit_value(Limit limit);

/// Applies "NAME=N,NAME=N". Call it before any thread starts. Throws `std::runtime_error`.
void set_limits(std::string_view settings);

/// The options that give another projsim the limits that this one has.
std::vector<std::string> limit_options();

std::optional<Limit> find_limit(std::string_view name);

/// The error "SUBJECT is past the limit NAME of N", with a hint on how to raise the limit.
Problem past_limit(Limit limit, std::string_view subject, std::string file = {});

/// Throws `problems` once they are past the limit `errors`, since finding all could take very long.
void stop_if_too_many(const std::vector<Problem>& problems);

/// Throws `past_limit` as a `FileError`, if `amount` is more than the limit.
void require_within(Limit limit, std::uint64_t amount, std::string_view subject,
                    const std::string& file);

}  // namespace projsim
