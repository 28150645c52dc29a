#pragma once

#include <projsim/voxels.h>

#include <vector>

#include "cli/view/curve.h"

namespace projsim {

/// A rectangle in the grid's frame: a box that is flat along the axis that it faces.
struct BlockFace {
  BlockId block = 0;
  Spot low;
  Spot high;
};

struct BlockFaces {
  std::vector<BlockFace> faces;
  /// Set if there are too many: only the columns this near to the centre are drawn.
  std::optional<std::int32_t> reach;
};

/// Those that no full block covers, joined into strips. `centre` is in the grid's frame.
BlockFaces faces_of(const Voxels& voxels, const Spot& centre);

}  // namespace projsim
