#pragma once

#include <projsim/simulation.h>
#include <projsim/version.h>

#include <cstdint>
#include <map>
#include <string>

#include "io/file/problem.h"

namespace projsim {

inline constexpr std::uint32_t kLogFormatVersion = 1;

/// A log or recording whose format version is not this one's.
class LaterFormat : public FileError {
 public:
  LaterFormat(const std::string& file, std::uint32_t version)
      : FileError({.file = file,
                   .message = "it has format version " + std::to_string(version) +
                              ", and this projsim reads only " + std::to_string(kLogFormatVersion),
                   .hint = "use a newer projsim"}) {}
};

enum class Detail : std::uint8_t { kFull, kSummary };

/// A hash of each input that a run used: "projectile arrow", "world", "timeline" and so on.
using Fingerprints = std::map<std::string, Hash>;

/// What a log says about itself. None of it is in the digest.
struct LogHeader {
  std::uint32_t revision = kBehaviourRevision;
  Detail detail = Detail::kFull;
  Fingerprints inputs{};

  friend bool operator==(const LogHeader&, const LogHeader&) = default;
};

}  // namespace projsim
