// Ear clipping, on the polygon as it is seen along the axis that shows most of it.
#include "io/assets/triangulate.h"

#include <projsim/math/vector.h>

#include <algorithm>
#include <span>

namespace projsim {
namespace {

class View {
 public:
  View(const Mesh& mesh, std::span<const std::uint32_t> corners) : vertices_(mesh.vertices) {
    constexpr int kSumBits = 150;  // A cross product's 113, for any count of them.
    IntVector<kSumBits> area;
    for (std::size_t i = 2; i < corners.size(); ++i) {
      area = each(area + normal_of(corners[0], corners[i - 1], corners[i]),
                  [](const auto& sum) { return narrow<kSumBits>(sum); });
    }
    axis_ = *std::max_element(kAxes.begin(), kAxes.end(),
                              [&](Axis a, Axis b) { return abs(area[a]) < abs(area[b]); });
    clockwise_ = area[axis_].negative();
  }

  /// Above zero if the corners turn the same way as the polygon.
  Int<113> turn(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const Int<113> area = normal_of(a, b, c)[axis_];
    return clockwise_ ? -area : area;
  }

  /// Whether `p` is in the triangle or on its edge, and is not at one of its corners.
  bool covers(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t p) const {
    const Vec3& place = vertices_[p];
    return place != vertices_[a] && place != vertices_[b] && place != vertices_[c] &&
           !turn(c, a, p).negative() && !turn(a, b, p).negative() && !turn(b, c, p).negative();
  }

 private:
  IntVector<113> normal_of(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
    const Point origin = point(vertices_[a]);
    return cross(point(vertices_[b]) - origin, point(vertices_[c]) - origin);
  }

  const std::vector<Vec3>& vertices_;
  Axis axis_ = Axis::kX;
  bool clockwise_ = false;
};

}  // namespace

void add_polygon(Mesh& mesh, std::vector<std::uint32_t> corners) {
  if (corners.size() > 3) {
    const View view(mesh, corners);
    std::size_t tip = 1;
    for (std::size_t refused = 0; corners.size() > 3;) {
      tip %= corners.size();
      const std::uint32_t a = corners[(tip + corners.size() - 1) % corners.size()];
      const std::uint32_t b = corners[tip];
      const std::uint32_t c = corners[(tip + 1) % corners.size()];
      // A polygon that crosses itself, or has no area, may have no ear. The rest is then a fan.
      const bool gave_up = refused >= corners.size();
      if (gave_up || (view.turn(a, b, c).positive() &&
                      std::none_of(corners.begin(), corners.end(),
                                   [&](std::uint32_t p) { return view.covers(a, b, c, p); }))) {
        mesh.triangles.push_back({a, b, c});
        corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(tip));
        refused = gave_up ? refused : 0;
      } else {
        ++tip;
        ++refused;
      }
    }
  }
  mesh.triangles.push_back({corners[0], corners[1], corners[2]});
}

}  // namespace projsim
