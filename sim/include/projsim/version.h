// The version of the simulator's behaviour, which logs and saved states record.
#pragma once

#include <cstdint>

namespace projsim {

/// The revision rises only when the correction of a wrong result changes bits.
inline constexpr std::uint32_t kBehaviourRevision = 2;

}  // namespace projsim
