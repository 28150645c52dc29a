#pragma once

#include <projsim/simulation.h>
#include <projsim/version.h>

#include <cstdint>
#include <map>
#include <string>

namespace projsim {

inline constexpr std::uint32_t kLogFormatVersion = 1;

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
