// Bounds and sweeps on a grid of 1/256 unit, where coordinates fit in 32 bits. Every test here is
// conservative: it may accept what the exact sweep misses, but never rejects what that hits.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "sim/collision/bounds.h"
#include "sim/collision/sweep.h"

namespace projsim {

using Cell = Vector<std::int32_t>;

inline constexpr int kCellBits = 24;

/// Returns the cell that holds `position`, which is a coordinate in any frame.
constexpr std::int32_t to_cell(Fixed position) {
  return static_cast<std::int32_t>(position.raw >> kCellBits);
}
constexpr Fixed from_cell(std::int32_t cell) { return {cell * (std::int64_t{1} << kCellBits)}; }

constexpr Cell to_cell(const Vec3& p) { return {to_cell(p.x), to_cell(p.y), to_cell(p.z)}; }

/// Returns the square of `reach` in cells, rounded up. A longer reach than any gap is cut short.
constexpr std::uint64_t squared_cells(Fixed reach) {
  const auto cells =
      static_cast<std::uint64_t>(std::min<std::int64_t>((reach.raw >> kCellBits) + 1, UINT32_MAX));
  return cells * cells;
}

/// A box of cells, which includes both `low` and `high`.
struct CoarseBounds {
  Cell low;
  Cell high;

  static constexpr CoarseBounds of(const Bounds& bounds) {
    const auto clamped = [](Fixed position) {
      return std::clamp(position, Bounds::everywhere().low.x, Bounds::everywhere().high.x);
    };
    return {to_cell(each(bounds.low, clamped)), to_cell(each(bounds.high, clamped))};
  }

  constexpr std::int32_t extent(Axis axis) const { return high[axis] - low[axis]; }

  constexpr void add(const CoarseBounds& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y),
           std::min(low.z, other.low.z)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y),
            std::max(high.z, other.high.z)};
  }

  /// Returns the space that `shape` covers when its origin is anywhere in these bounds. The sum has
  /// an extra cell, because both inputs were rounded down.
  constexpr CoarseBounds swept_by(const CoarseBounds& shape) const {
    constexpr std::int32_t kFar = to_cell(Bounds::everywhere().high.x);
    // The `+` passes a copy of `kFar`, which the lambda would otherwise have to capture.
    return {each(low + shape.low, [](std::int32_t cell) { return std::max(cell, -kFar); }),
            each(high + shape.high, [](std::int32_t cell) { return std::min(cell + 1, +kFar); })};
  }

  /// Returns the square of the distance to `cell`, with two cells less on each axis for rounding.
  constexpr std::uint64_t squared_gap(const Cell& cell) const {
    const auto along = [&](Axis axis) {
      const auto gap = static_cast<std::uint64_t>(
          std::max({std::int64_t{low[axis]} - cell[axis] - 2,
                    std::int64_t{cell[axis]} - high[axis] - 2, std::int64_t{0}}));
      return gap * gap;
    };
    return along(Axis::kX) + along(Axis::kY) + along(Axis::kZ);
  }

  /// Returns true only if the whole box is farther than `reach` from `point`, despite any rounding.
  constexpr bool is_beyond(const Vec3& point, Fixed reach) const {
    return squared_gap(to_cell(point)) > squared_cells(reach);
  }

  constexpr bool overlaps(const CoarseBounds& other) const {
    return low.y <= other.high.y && other.low.y <= high.y && low.x <= other.high.x &&
           other.low.x <= high.x && low.z <= other.high.z && other.low.z <= high.z;
  }

  friend constexpr bool operator==(const CoarseBounds&, const CoarseBounds&) = default;
};

/// The space that a sweep passes through, for searching a tree or a column grid.
class Probe {
 public:
  PROJSIM_INLINE Probe(const Vec3& from, const Vec3& to, Fixed radius)
      : from_(to_cell(from)), to_(to_cell(to)), margin_(to_cell(radius) + 3) {
    end_at(to);
  }
  PROJSIM_INLINE explicit Probe(const Sweep& sweep) : Probe(sweep.from, sweep.to, sweep.radius) {}

  /// Shortens the bounds so that they stop at `end`, a point on the sweep.
  PROJSIM_INLINE void end_at(const Vec3& end) {
    const Cell last = to_cell(end);
    bounds_ = {{std::min(from_.x, last.x) - margin_, std::min(from_.y, last.y) - margin_,
                std::min(from_.z, last.z) - margin_},
               {std::max(from_.x, last.x) + margin_, std::max(from_.y, last.y) + margin_,
                std::max(from_.z, last.z) + margin_}};
  }

  const CoarseBounds& bounds() const { return bounds_; }
  bool runs_backward(Axis axis) const { return to_[axis] < from_[axis]; }

  /// Whether the sweep is roughly longer than `box`. A shorter sweep whose bounds overlap the box
  /// nearly always passes through it, so `line_passes` is not worth calling.
  bool is_larger_than(const CoarseBounds& box, Axis long_axis) const {
    const auto size_along = [&](Axis axis) {
      return std::int64_t{bounds_.high[axis]} - bounds_.low[axis];
    };
    return std::max({size_along(Axis::kX), size_along(Axis::kY), size_along(Axis::kZ)}) -
               2 * std::int64_t{margin_} >
           box.extent(long_axis);
  }

  /// Whether the sweep's line crosses `box` when seen along each axis. Together with a test of the
  /// bounds, this is the whole separating axis test. It matters for long diagonal sweeps.
  bool line_passes(const CoarseBounds& box) const {
    return passes(box, Axis::kZ, Axis::kX) && passes(box, Axis::kX, Axis::kY) &&
           passes(box, Axis::kY, Axis::kZ);
  }

 private:
  bool passes(const CoarseBounds& box, Axis u, Axis v) const {
    // A sweep longer than this, which spans the whole range, would overflow 64 bits.
    constexpr std::int64_t kLongest = std::int64_t{1} << 29;
    const std::int64_t du = std::int64_t{to_[u]} - from_[u];
    const std::int64_t dv = std::int64_t{to_[v]} - from_[v];
    if (std::abs(du) >= kLongest || std::abs(dv) >= kLongest) {
      return true;
    }
    // The centre and the half size are both doubled, so that they stay integers.
    const auto centre = [&](Axis axis) {
      return std::int64_t{box.low[axis]} + box.high[axis] - 2 * std::int64_t{from_[axis]};
    };
    const auto half_size = [&](Axis axis) { return box.extent(axis) + 2 * std::int64_t{margin_}; };
    return std::abs(centre(u) * dv - centre(v) * du) <=
           half_size(u) * std::abs(dv) + half_size(v) * std::abs(du);
  }

  Cell from_;
  Cell to_;
  /// The radius, plus a cell each for its rounding, the rounding of positions, and all the skins.
  std::int32_t margin_ = 0;
  CoarseBounds bounds_;
};

}  // namespace projsim
