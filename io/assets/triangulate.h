#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <vector>

namespace projsim {

/// Adds triangles that cover a polygon of three or more of the mesh's vertices, convex or not. A
/// convex one becomes a fan from its first corner. The tests are exact, so the choice is the same
/// everywhere.
void add_polygon(Mesh& mesh, std::vector<std::uint32_t> corners);

}  // namespace projsim
