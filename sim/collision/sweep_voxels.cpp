#include "sim/collision/sweep_voxels.h"

#include <tuple>

#include "sim/collision/joints.h"
#include "sim/collision/sweep_box.h"
#include "sim/collision/voxel_walk.h"

namespace projsim {
namespace {

Vec3 middle_of(const GridCell& cell) { return corner_of(cell) + Vec3{kOne, kOne, kOne} * kHalf; }

/// It is rounded from the middle of the cell, so that a mirrored box rounds alike.
Vec3 centre_of(const BlockBox& box, const GridCell& cell) {
  return middle_of(cell) + (box.low + box.high - Vec3{kOne, kOne, kOne}) * kHalf;
}

std::optional<ShapeHit> touch_box(const BlockBox& box, const GridCell& cell, const Sweep& sweep) {
  return sweep_against(Box{(box.high - box.low) * kHalf}, sweep.relative_to(centre_of(box, cell)));
}

bool overhangs(const Block& block) {
  return std::any_of(block.boxes.begin(), block.boxes.end(), [](const BlockBox& box) {
    return std::min({box.low.x, box.low.y, box.low.z}) < Fixed{} ||
           std::max({box.high.x, box.high.y, box.high.z}) > kOne;
  });
}

struct BlockTouch {
  ShapeHit touch;
  GridCell cell;
  Unit turn;  ///< The time by which it is ordered.
};

/// When a ray first comes to the cell. Nothing if the block does not exist for this sweep.
std::optional<Unit> time_of_arrival(const Block& block, const GridCell& cell, const Sweep& sweep) {
  if (block.only_from_above && sweep.from.y - sweep.radius < Fixed::whole(cell.y + 1) - kSkin) {
    return std::nullopt;
  }
  if (!sweep.is_ray() || !overhangs(block)) {
    return Unit{};
  }
  const std::optional<ShapeHit> own = touch_box({{}, {kOne, kOne, kOne}}, cell, sweep);
  return own ? std::optional(own->time) : std::nullopt;
}

/// The earliest, at least. `lift` is set for a ray that skims blocks, which then meets no seam.
std::vector<BlockTouch> touch_blocks(const Voxels& voxels, const Sweep& sweep,
                                     const std::optional<Vec3>& lift) {
  std::vector<BlockTouch> found;
  Unit earliest = Unit::one();
  walk_cells(
      voxels, sweep, kSlack + (sweep.is_ray() ? Fixed{} : sweep.radius + kOne),
      [&](Unit time) { return time <= earliest + sweep.instant(); },
      [&](const GridCell& cell, BlockId id) {
        const Block& block = voxels.palette[id];
        const std::optional<Unit> arrival =
            block.boxes.empty() ? std::nullopt : time_of_arrival(block, cell, sweep);
        for (std::size_t i = 0; arrival && i < block.boxes.size(); ++i) {
          const auto cast = [&](const Sweep& way) { return touch_box(block.boxes[i], cell, way); };
          std::optional<ShapeHit> touch = cast(sweep);
          if (touch && !(lift && is_seam(*touch, sweep, *lift, cast))) {
            touch->block = id;
            touch->primitive = index_of(voxels, cell) * 32 + static_cast<std::uint32_t>(i);
            found.push_back({*touch, cell, std::max(touch->time, *arrival)});
            earliest = kIsSliding(found.back()) ? earliest : std::min(earliest, found.back().turn);
          }
        }
      });
  return found;
}

ShapeHit first_block(std::vector<BlockTouch>& found, const Sweep& sweep) {
  const auto by_turn = [](const BlockTouch& a, const BlockTouch& b) { return a.turn < b.turn; };
  const Unit latest = std::min_element(found.begin(), found.end(), by_turn)->turn + sweep.instant();
  std::erase_if(found, [&](const BlockTouch& one) { return one.turn > latest; });
  // Of the blocks that it is in, the one that stops it is the farthest ahead. Left and right
  // count last, so that a mirrored build is met alike.
  const Direction heading = normalize(sweep.travel()).value_or(Direction{});
  const auto rank = [&](const BlockTouch& one) {
    const bool is_inside = one.touch.kind == ShapeHit::Kind::kInside;
    return std::tuple(one.touch.kind, is_inside ? -dot(middle_of(one.cell), heading).raw : 0,
                      one.touch.time, one.cell.y, one.cell.z, one.cell.x);
  };
  std::stable_sort(found.begin(), found.end(),
                   [&](const BlockTouch& a, const BlockTouch& b) { return rank(a) < rank(b); });
  ShapeHit first = found.front().touch;
  take_open_face(first, found, first.time + sweep.instant());
  return first;
}

}  // namespace

std::optional<ShapeHit> sweep_against(const Voxels& voxels, const Sweep& sweep) {
  std::vector<BlockTouch> found = touch_blocks(voxels, sweep, std::nullopt);
  const std::optional<Vec3> lift = settle_slides(found);
  if (lift && !found.empty()) {
    found = touch_blocks(voxels, sweep, lift);
    settle_slides(found);
  }
  if (found.empty()) {
    // It may yet be in a joint with another solid.
    return lift ? std::optional(ShapeHit::sliding(normalize(*lift).value_or(Direction{})))
                : std::nullopt;
  }
  return first_block(found, sweep);
}

void touch_all(const Voxels& voxels, const Sweep& sweep, const TouchVisitor& visit) {
  walk_cells(
      voxels, sweep, sweep.radius + kOne + kSlack, [](Unit /*time*/) { return true; },
      [&](const GridCell& cell, BlockId id) {
        const Block& block = voxels.palette[id];
        if (block.only_from_above && sweep.from.y < Fixed::whole(cell.y + 1)) {
          return;
        }
        for (const BlockBox& box : block.boxes) {
          if (std::optional<ShapeHit> touch = touch_box(box, cell, sweep)) {
            touch->block = id;
            visit(*touch, {OrientedBox{centre_of(box, cell), (box.high - box.low) * kHalf}});
          }
        }
      });
}

std::vector<Passage> passages_through(const Voxels& voxels, const Sweep& ray,
                                      const Sweep& stretch) {
  const Sweep back{ray.to, ray.from, {}};
  std::vector<Passage> found;
  walk_cells(
      voxels, stretch, kOne + kSlack, [](Unit /*time*/) { return true; },
      [&](const GridCell& cell, BlockId id) {
        for (const BlockBox& box : voxels.palette[id].boxes) {
          const std::optional<ShapeHit> in = touch_box(box, cell, ray);
          const std::optional<ShapeHit> out = in ? touch_box(box, cell, back) : std::nullopt;
          if (out) {
            found.push_back({in->time, std::max(in->time, Unit::one() - out->time), id});
          }
        }
      });
  return found;
}

void outline_columns(const Voxels& voxels, const std::function<void(const Bounds&)>& visit) {
  const Fixed margin =
      std::any_of(voxels.palette.begin(), voxels.palette.end(), overhangs) ? kOne : Fixed{};
  const GridCell end = voxels.first + voxels.size;
  // A row at a time and from the top, which keeps to the order of the cells in memory.
  for (GridCell cell = voxels.first; cell.z < end.z; ++cell.z) {
    std::vector<std::uint8_t> is_done(static_cast<std::size_t>(voxels.size.x));
    std::int32_t left = voxels.size.x;
    for (cell.y = end.y - 1; cell.y >= voxels.first.y && left > 0; --cell.y) {
      cell.x = voxels.first.x;
      for (std::uint8_t& done : is_done) {
        if (done == 0 && !voxels.palette[block_at(voxels, cell)].boxes.empty()) {
          done = 1;
          --left;
          visit(Bounds{corner_of({cell.x, voxels.first.y, cell.z}),
                       corner_of(cell + GridCell{1, 1, 1})}
                    .grown(margin));
        }
        ++cell.x;
      }
    }
  }
}

Bounds bounds_of(const Voxels& voxels) {
  return Bounds{corner_of(voxels.first), corner_of(voxels.first + voxels.size)}.grown(kOne);
}

}  // namespace projsim
