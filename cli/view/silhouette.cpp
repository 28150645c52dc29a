#include "cli/view/silhouette.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "cli/view/block_faces.h"
#include "cli/view/placing.h"

namespace projsim {
namespace {

/// Andrew's monotone chain. It has fewer than three points if they are in a line.
Polygon hull_of(std::vector<Spot> points) {
  std::sort(points.begin(), points.end(),
            [](const Spot& a, const Spot& b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  Polygon hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Spot& point : points) {
      const auto turns_left = [&] {
        const Spot a = hull.back() - hull[hull.size() - 2];
        const Spot b = point - hull.back();
        return a.x * b.y > a.y * b.x;
      };
      while (hull.size() >= start + 2 && !turns_left()) {
        hull.pop_back();
      }
      hull.push_back(point);
    }
    hull.pop_back();
    std::reverse(points.begin(), points.end());
  }
  return hull;
}

class Shadow {
 public:
  Shadow(const Part& part, const Pose& body, const Outlook& outlook, const Extent& window)
      : part_{part.position, Rotation(part.rotation)},
        body_(body),
        outlook_(outlook),
        window_(window) {}

  void operator()(const Box& box) { add_box(-box.half_size, box.half_size); }
  void operator()(const Sphere& sphere) { (*this)(Capsule{sphere.radius}); }

  void operator()(const Capsule& capsule) {
    constexpr int kSides = 32;
    std::vector<Spot> points;
    for (const Fixed end : {-capsule.half_length, capsule.half_length}) {
      for (int i = 0; i < kSides; ++i) {
        const double angle = 2 * std::numbers::pi * i / kSides;
        points.push_back(see({.y = end}) +
                         Spot{std::cos(angle), std::sin(angle), i % 2 == 0 ? 1.0 : -1.0} *
                             to_double(capsule.radius));
      }
    }
    add(std::move(points));
  }

  void operator()(const Plane& plane) {
    const Spot origin = see({});
    const Spot normal = see(plane.normal * kOne) - origin;
    if (std::abs(normal.z) < 0.001) {
      const Spot way = window_.centre() - origin;
      const double height = way.x * normal.x + way.y * normal.y;
      const Spot size = window_.high - window_.low;
      const Spot foot = window_.centre() - normal * height;
      const Spot along = Spot{normal.y, -normal.x, 0} * (size.x + size.y);
      const Spot behind = normal * -(size.x + size.y + std::abs(height));
      add({foot + along, foot - along, foot + along + behind, foot - along + behind});
    }
  }

  /// A building is drawn whole, and a terrain only as deep as the action is.
  void operator()(const std::shared_ptr<const Mesh>& mesh) {
    constexpr std::size_t kSmallMesh = 2000;
    if (mesh->triangles.size() <= kSmallMesh) {
      window_.low.z = -Extent::kFar;
      window_.high.z = Extent::kFar;
    }
    for (const auto& [a, b, c] : mesh->triangles) {
      add({see(mesh->vertices[a]), see(mesh->vertices[b]), see(mesh->vertices[c])});
    }
  }

  void operator()(const std::shared_ptr<const Voxels>& voxels) {
    const Spot middle = window_.centre();
    const Spot centre =
        outlook_.right * middle.x + outlook_.up * middle.y + outlook_.back * middle.z;
    for (const BlockFace& face :
         faces_of(*voxels, to_spot(part_.to_local(body_.to_local(to_coordinates(centre))))).faces) {
      add_box(to_coordinates(face.low), to_coordinates(face.high));
    }
  }

  std::vector<Polygon> polygons;

 private:
  Spot see(const Vec3& local) const {
    return outlook_.see(to_spot(body_.to_parent(part_.to_parent(local))));
  }

  void add_box(const Vec3& low, const Vec3& high) {
    std::vector<Spot> corners;
    for (const Fixed x : {low.x, high.x}) {
      for (const Fixed y : {low.y, high.y}) {
        corners.insert(corners.end(), {see({x, y, low.z}), see({x, y, high.z})});
      }
    }
    add(std::move(corners));
  }

  void add(std::vector<Spot> points) {
    Extent extent;
    for (const Spot& point : points) {
      extent.add(point);
    }
    if (std::all_of(kAxes.begin(), kAxes.end(), [&](Axis axis) {
          return extent.low[axis] <= window_.high[axis] && window_.low[axis] <= extent.high[axis];
        })) {
      polygons.push_back(hull_of(std::move(points)));
    }
  }

  Pose part_;
  const Pose& body_;
  const Outlook& outlook_;
  Extent window_;
};

}  // namespace

std::vector<Polygon> silhouette_of(const Part& part, const Pose& body, const Outlook& outlook,
                                   const Extent& window) {
  Shadow shadow(part, body, outlook, window);
  std::visit(shadow, part.shape);
  return std::move(shadow.polygons);
}

}  // namespace projsim
