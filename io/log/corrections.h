// What each behaviour revision put right, so that a failure across releases can say why.
#pragma once

#include <projsim/version.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace projsim {

/// A few words for each revision from 2 on.
inline constexpr std::array<std::string_view, kBehaviourRevision - 1> kCorrections{
    "pushed actors, cover, fuses, rolling, muzzles, slopes, resting, penetration, shields, rewind, "
    "aiming, voxel water and skinned meshes were corrected, as CHANGELOG.md lists"};

/// "the behaviour revision went from 1 to 3", with the corrections between them.
std::string tell_revisions(std::uint32_t before, std::uint32_t after,
                           std::span<const std::string_view> corrections = kCorrections);

}  // namespace projsim
