// The typed indices by which the parts of a scenario refer to each other.
#pragma once

#include <cstdint>

namespace projsim {

/// These are indices into the lists of a `Scenario`.
enum class BodyId : std::uint32_t {};
enum class ProjectileTypeId : std::uint32_t {};
enum class LauncherId : std::uint32_t {};
enum class MaterialId : std::uint32_t {};

/// These are labels, which are only ever compared for equality.
enum class LayerId : std::uint32_t {};
enum class TagId : std::uint32_t {};
enum class TeamId : std::uint32_t {};
enum class KindId : std::uint32_t {};

}  // namespace projsim
