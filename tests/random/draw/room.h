#pragma once

#include <string>
#include <vector>

#include "tests/random/draw/style.h"
#include "tests/support/real.h"

namespace projsim::test {

/// The inside of a convex room, as a reference that shares no code with the simulator.
struct Room {
  struct Wall {
    Real3 point;
    Real3 inward;
  };

  std::vector<Wall> walls;  ///< None if the scenario is in the open.

  /// How far `point` is beyond the wall that it is farthest beyond. It is negative inside.
  double overstep(Real3 point) const;
};

struct DrawnRoom {
  Room room;
  std::string solids;  ///< In the grammar. Each one's name starts with "room".
};

/// Of a mesh, six boxes, six planes or blocks. Its walls are about 5 from the style's origin.
DrawnRoom draw_room(const Style& style, Random& random);

}  // namespace projsim::test
