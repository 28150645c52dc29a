#pragma once

#include <cstdint>

namespace projsim {

/// Rises when the correction of a wrong result moves bits, and at no other time.
inline constexpr std::uint32_t kBehaviourRevision = 2;

}  // namespace projsim
