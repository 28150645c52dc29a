// Turns a voxel grid into the rectangles that are visible from outside.
#pragma once

#include <projsim/voxels.h>

#include <cstdint>
#include <optional>
#include <vector>

#include "cli/view/curve.h"

namespace projsim {

/// A rectangle in the grid's frame: a box that is flat along the axis that it faces.
struct BlockFace {
  BlockId block = 0;
  Vec3d low;
  Vec3d high;
};

struct BlockFaces {
  std::vector<BlockFace> faces;
  /// Set if the grid has too many faces. Only columns this near to the centre are then listed.
  std::optional<std::int32_t> reach;
};

/// Returns the faces that no full block covers, joined into strips. `centre` is in the grid's
/// frame.
BlockFaces faces_of(const Voxels& voxels, const Vec3d& centre);

}  // namespace projsim
