// Limits on input, so that a slip of the pen is refused before it takes all the time or memory.
// They are the same for the whole process. docs/scenarios.md lists them.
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

/// Its default, unless the variable PROJSIM_LIMITS or `set_limits` says otherwise. Throws
/// `std::runtime_error` if that variable is malformed.
std::uint64_t most(Limit limit);

/// From "NAME=N,NAME=N", before any thread starts. Throws `std::runtime_error`.
void set_limits(std::string_view settings);

/// The options that give another projsim the limits that this one has.
std::vector<std::string> limit_options();

std::optional<Limit> find_limit(std::string_view name);

/// "SUBJECT is past the limit events of 100000000", with the way to raise it as the hint.
Problem past_limit(Limit limit, std::string_view subject, std::string file = {});

/// Throws them as a `FileError` once they are too many, since finding all could take very long.
void stop_if_too_many(const std::vector<Problem>& problems);

/// Throws `past_limit` as a `FileError`, if `amount` is too much.
void require_within(Limit limit, std::uint64_t amount, std::string_view subject,
                    const std::string& file);

}  // namespace projsim
