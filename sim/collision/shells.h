// The connected pieces of a mesh, and which of them enclose a space.
#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <vector>

namespace projsim {

/// For a triangle of a piece that has an open edge, and so no inside.
inline constexpr std::uint32_t kNoShell = UINT32_MAX;

/// For each triangle, a number that it shares with the rest of its closed piece. Vertices in the
/// same place count as one, since exporters split them along creases.
std::vector<std::uint32_t> find_shells(const Mesh& mesh);

}  // namespace projsim
