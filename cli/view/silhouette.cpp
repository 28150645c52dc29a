#include "cli/view/silhouette.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <tuple>

#include "cli/view/block_faces.h"

namespace projsim {
namespace {

/// Returns the 2D convex hull, by Andrew's monotone chain. Collinear points give fewer than three.
Polygon convex_hull(std::vector<Vec3d> points) {
  std::sort(points.begin(), points.end(),
            [](const Vec3d& a, const Vec3d& b) { return std::tie(a.x, a.y) < std::tie(b.x, b.y); });
  Polygon hull;
  for (int half = 0; half < 2; ++half) {
    const std::size_t start = hull.size();
    for (const Vec3d& point : points) {
      const auto turns_left = [&] {
        const Vec3d a = hull.back() - hull[hull.size() - 2];
        const Vec3d b = point - hull.back();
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

class Projector {
 public:
  Projector(const Part& part, const Pose& body, const ViewAxes& view, const Bounds3d& window)
      : part_{part.position, Rotation(part.rotation)}, body_(body), view_(view), window_(window) {}

  void operator()(const Box& box) { add_box(-box.half_size, box.half_size); }

  void operator()(const Capsule& capsule) {
    constexpr int kSides = 32;
    std::vector<Vec3d> points;
    for (const Fixed end : {-capsule.half_length, capsule.half_length}) {
      for (int i = 0; i < kSides; ++i) {
        const double angle = 2 * std::numbers::pi * i / kSides;
        points.push_back(project({.y = end}) +
                         Vec3d{std::cos(angle), std::sin(angle), i % 2 == 0 ? 1.0 : -1.0} *
                             to_double(capsule.radius));
      }
    }
    add(std::move(points));
  }

  void operator()(const Plane& plane) {
    const Vec3d origin = project({});
    const Vec3d normal = project(plane.normal * kOne) - origin;
    if (std::abs(normal.z) < 0.001) {
      const Vec3d offset = window_.centre() - origin;
      const double height = offset.x * normal.x + offset.y * normal.y;
      const Vec3d size = window_.size();
      const Vec3d foot = window_.centre() - normal * height;
      const Vec3d along = Vec3d{normal.y, -normal.x, 0} * (size.x + size.y);
      const Vec3d behind = normal * -(size.x + size.y + std::abs(height));
      add({foot + along, foot - along, foot + along + behind, foot - along + behind});
    }
  }

  /// A small mesh, such as a building, is drawn whole. A terrain is drawn only within the window's
  /// depth.
  void operator()(const std::shared_ptr<const Mesh>& mesh) {
    constexpr std::size_t kSmallMesh = 2000;
    if (mesh->triangles.size() <= kSmallMesh) {
      window_.low.z = -Bounds3d::kFar;
      window_.high.z = Bounds3d::kFar;
    }
    for (const auto& [a, b, c] : mesh->triangles) {
      add({project(mesh->vertices[a]), project(mesh->vertices[b]), project(mesh->vertices[c])});
    }
  }

  void operator()(const std::shared_ptr<const Voxels>& voxels) {
    const Vec3d middle = window_.centre();
    const Vec3d centre = view_.right * middle.x + view_.up * middle.y + view_.back * middle.z;
    for (const BlockFace& face :
         faces_of(*voxels, to_vec3d(part_.to_local(body_.to_local(to_vec3(centre))))).faces) {
      add_box(to_vec3(face.low), to_vec3(face.high));
    }
  }

  std::vector<Polygon> polygons;

 private:
  Vec3d project(const Vec3& local) const {
    return view_.project(to_vec3d(body_.to_parent(part_.to_parent(local))));
  }

  void add_box(const Vec3& low, const Vec3& high) {
    std::vector<Vec3d> corners;
    for (const Fixed x : {low.x, high.x}) {
      for (const Fixed y : {low.y, high.y}) {
        corners.insert(corners.end(), {project({x, y, low.z}), project({x, y, high.z})});
      }
    }
    add(std::move(corners));
  }

  void add(std::vector<Vec3d> points) {
    Bounds3d extent;
    for (const Vec3d& point : points) {
      extent.add(point);
    }
    if (std::all_of(kAxes.begin(), kAxes.end(), [&](Axis axis) {
          return extent.low[axis] <= window_.high[axis] && window_.low[axis] <= extent.high[axis];
        })) {
      polygons.push_back(convex_hull(std::move(points)));
    }
  }

  Pose part_;
  const Pose& body_;
  const ViewAxes& view_;
  Bounds3d window_;
};

}  // namespace

std::vector<Polygon> silhouette_of(const Part& part, const Pose& body, const ViewAxes& view,
                                   const Bounds3d& window) {
  Projector projector(part, body, view, window);
  std::visit(projector, display_shape(part.shape).geometry);
  return std::move(projector.polygons);
}

}  // namespace projsim
