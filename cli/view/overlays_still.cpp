#include "cli/view/overlays_still.h"

#include <fmt/format.h>
#include <projsim/queries.h>

#include <numbers>

namespace projsim {
namespace {

constexpr std::string_view kOverlayStyle = R"(<style>
.why { stroke: currentColor; fill: currentColor; fill-opacity: .1; stroke-linecap: round }
.why.faint { opacity: .45 } .why circle { fill: inherit; stroke: inherit }
.blast { color: #ff9d4d } .clear { color: #ff6b7a } .blocked { color: #7ee0a8; fill-opacity: 1 }
.unreached { color: #8e9ab0; stroke-dasharray: 4 4 } .cloud { color: #d7a6ff } .fuse { color: #e8dc7a }
.blade, .facing { color: #e6ebf4 } .shield { color: #4cc2ff; fill-opacity: .25 }
</style>
)";

using ToPage = std::function<Vec3d(const Vec3d&)>;

std::string outline_through(std::span<const Vec3d> points, const ToPage& to_page) {
  std::string path;
  for (const Vec3d& point : points) {
    const Vec3d at = to_page(point);
    path += fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', at.x, at.y);
  }
  return path + 'Z';
}

std::vector<Vec3d> points_of_ring(const Overlay::Round& ring, const Direction& up) {
  constexpr int kPoints = 48;
  const Direction first = perpendicular_to(up, {.z = Unit::one()});
  std::vector<Vec3d> points;
  points.reserve(kPoints);
  for (int i = 0; i < kPoints; ++i) {
    const double angle = 2 * std::numbers::pi * i / kPoints;
    points.push_back(ring.centre + to_vec3d(first * kOne) * (ring.radius * std::cos(angle)) +
                     to_vec3d(cross(up, first) * kOne) * (ring.radius * std::sin(angle)));
  }
  return points;
}

std::string svg_of(const Overlay& overlay, const Direction& up, const ToPage& to_page,
                   double scale) {
  std::string svg =
      fmt::format(R"(<g class="why {}{}">)", overlay.kind, overlay.is_faint ? " faint" : "");
  for (const Overlay::Round& ball : overlay.balls) {
    const Vec3d at = to_page(ball.centre);
    svg += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}"/>)", at.x, at.y,
                       ball.radius * scale);
  }
  for (const auto& [base, radius, tip] : overlay.rods) {
    svg += fmt::format(R"(<path stroke-width="{:.1f}" d="{}"/>)", std::max(2 * radius * scale, 1.0),
                       outline_through(std::array{base, tip}, to_page));
  }
  for (const Overlay::Round& ring : overlay.rings) {
    svg += fmt::format(R"(<path d="{}"/>)", outline_through(points_of_ring(ring, up), to_page));
  }
  for (const auto& corners : overlay.triangles) {
    svg += fmt::format(R"(<path stroke="none" d="{}"/>)", outline_through(corners, to_page));
  }
  for (const auto& ends : overlay.lines) {
    std::string line = outline_through(ends, to_page);
    line.pop_back();  // A closed line would fill in its own dashes.
    svg += fmt::format(R"(<path d="{}"/>)", line);
  }
  return svg + "</g>\n";
}

}  // namespace

StillOverlays draw_overlays(const Picture& picture, Tick tick, const ToPage& to_page,
                            double scale) {
  constexpr std::size_t kMostFacings = 24;
  const auto now = static_cast<double>(tick.count);
  const bool shows_all_kept = picture.overlays.shows_all_kept();
  StillOverlays still{std::string(kOverlayStyle), {}};
  const auto draw = [&](const Overlay& overlay) {
    Pose pose;
    if (overlay.body) {
      pose = pose_at(picture.bodies[static_cast<std::size_t>(*overlay.body)], now);
    } else if (overlay.follows_projectile) {
      const auto path =
          std::find_if(picture.paths.begin(), picture.paths.end(), [&](const DrawnPath& one) {
            return one.id == overlay.projectile && one.diff != DiffMark::kOld;
          });
      if (path == picture.paths.end() || path->curve.keys().empty()) {
        return;
      }
      pose.position = to_vec3(path->curve.at(now).position);
    }
    const ToPage place = [&](const Vec3d& point) {
      return to_page(to_vec3d(pose.to_parent(to_vec3(point))));
    };
    still.drawing += svg_of(overlay, picture.scenario.up, place, scale);
    if (!overlay.label.empty()) {
      const double left =
          (overlay.counts_down_to.value_or(now) - now) / to_double(picture.scenario.tick_rate);
      still.labels.emplace_back(
          overlay.label + (overlay.counts_down_to ? fmt::format(" {:.2f} s", left) : ""),
          place(overlay.label_at));
    }
  };
  for (const Overlay& overlay : picture.overlays.all) {
    const bool is_current =
        overlay.from <= now &&
        (now < overlay.until || (now == overlay.until && !overlay.follows_projectile));
    if (is_current || (overlay.is_kept && shows_all_kept)) {
      draw(overlay);
    }
  }

  std::vector<BodyId> actors;
  for (std::uint32_t i = 0; i < picture.scenario.bodies.size(); ++i) {
    if (picture.scenario.bodies[i].actor) {
      actors.push_back(BodyId{i});
    }
  }
  constexpr double kFacingPixels = 18;
  for (const BodyId actor : actors.size() <= kMostFacings ? actors : std::vector<BodyId>()) {
    draw({.kind = "facing",
          .body = actor,
          .lines = {{Vec3d{}, picture.overlays.forward * (kFacingPixels / scale)}}});
  }
  return still;
}

}  // namespace projsim
