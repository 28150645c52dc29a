#include "cli/view/block_faces.h"

#include <algorithm>
#include <array>

namespace projsim {
namespace {

using Cell = Vector<std::int32_t>;

constexpr std::size_t kMaxFaces = 300'000;
constexpr BlockBox kWholeCell{{}, {Fixed::whole(1), Fixed::whole(1), Fixed::whole(1)}};

/// Water and portals have no boxes, but are drawn as whole cells.
std::vector<BlockBox> visible_boxes(const Block& block) {
  if (block.boxes.empty() && (block.portal || block.water != Fixed{})) {
    return {kWholeCell};
  }
  return block.boxes;
}

bool is_whole_cell(const std::vector<BlockBox>& boxes) {
  return boxes.size() == 1 && boxes[0].low == kWholeCell.low && boxes[0].high == kWholeCell.high;
}

class FaceFinder {
 public:
  FaceFinder(const Voxels& voxels, const Cell& low, const Cell& high)
      : voxels_(voxels), low_(low), high_(high) {
    for (const Block& block : voxels.palette) {
      boxes_.push_back(visible_boxes(block));
      covers_.push_back(is_whole_cell(block.boxes));
    }
  }

  /// Stops early once there are more than `kMaxFaces`.
  std::vector<BlockFace> run() && {
    for (Cell cell = low_; cell.y < high_.y && faces_.size() <= kMaxFaces; ++cell.y) {
      for (cell.z = low_.z; cell.z < high_.z; ++cell.z) {
        for (cell.x = low_.x; cell.x < high_.x; ++cell.x) {
          const BlockId block = *block_at(cell);
          for (const BlockBox& box : boxes_[block]) {
            add_box(cell, block, box);
          }
        }
      }
    }
    return std::move(faces_);
  }

 private:
  std::optional<BlockId> block_at(const Cell& cell) const {
    if (std::any_of(kAxes.begin(), kAxes.end(), [&](Axis axis) {
          return cell[axis] < low_[axis] || cell[axis] >= high_[axis];
        })) {
      return std::nullopt;
    }
    const Cell from = cell - voxels_.first;
    return (*voxels_.cells)[static_cast<std::size_t>(
        (std::int64_t{from.y} * voxels_.size.z + from.z) * voxels_.size.x + from.x)];
  }

  void add_box(const Cell& cell, BlockId block, const BlockBox& box) {
    const Vec3d corner{static_cast<double>(cell.x), static_cast<double>(cell.y),
                       static_cast<double>(cell.z)};
    for (std::size_t side = 0; side < strips_.size(); ++side) {
      const Axis axis = kAxes[side / 2];
      const bool is_high = side % 2 == 1;
      const Fixed level = is_high ? box.high[axis] : box.low[axis];
      Cell next = cell;
      next[axis] += is_high ? 1 : -1;
      const std::optional<BlockId> beyond =
          level == Fixed::whole(is_high ? 1 : 0) ? block_at(next) : std::nullopt;
      const bool is_covered =
          beyond && (covers_[*beyond] || (*beyond == block && is_whole_cell(boxes_[block])));
      if (!is_covered) {
        BlockFace face{block, corner + to_vec3d(box.low), corner + to_vec3d(box.high)};
        face.low[axis] = face.high[axis] = corner[axis] + to_double(level);
        add_face(face, strips_[side]);
      }
    }
  }

  /// Extends the face at index `strip` along X if `face` continues it, or else starts a new strip.
  void add_face(const BlockFace& face, std::size_t& strip) {
    if (strip < faces_.size()) {
      BlockFace& last = faces_[strip];
      if (last.block == face.block && last.low.x < last.high.x && face.low.x < face.high.x &&
          Vec3d{last.high.x, last.low.y, last.low.z} == face.low && last.high.y == face.high.y &&
          last.high.z == face.high.z) {
        last.high.x = face.high.x;
        return;
      }
    }
    strip = faces_.size();
    faces_.push_back(face);
  }

  const Voxels& voxels_;
  Cell low_;
  Cell high_;
  std::vector<std::vector<BlockBox>> boxes_;  ///< The visible boxes of each block.
  std::vector<bool> covers_;                  ///< Whether each block hides its neighbours' faces.
  std::vector<BlockFace> faces_;
  std::array<std::size_t, 6> strips_{};  ///< The index of the latest face on each side.
};

}  // namespace

BlockFaces faces_of(const Voxels& voxels, const Vec3d& centre) {
  const Cell end = voxels.first + voxels.size;
  BlockFaces found{FaceFinder(voxels, voxels.first, end).run(), std::nullopt};
  for (std::int32_t reach = std::max(voxels.size.x, voxels.size.z) / 2;
       found.faces.size() > kMaxFaces && reach > 0; reach = reach * 2 / 3) {
    Cell low = voxels.first;
    Cell high = end;
    for (const Axis axis : {Axis::kX, Axis::kZ}) {
      const auto middle =
          static_cast<std::int32_t>(std::clamp<double>(centre[axis], low[axis], high[axis]));
      low[axis] = std::max(low[axis], middle - reach);
      high[axis] = std::min(high[axis], middle + reach);
    }
    found = {FaceFinder(voxels, low, high).run(), reach};
  }
  return found;
}

}  // namespace projsim
