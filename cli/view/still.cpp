// Draws a picture as an SVG, from the side or from the top.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "cli/markup.h"
#include "cli/view/overlays_still.h"
#include "cli/view/pages.h"
#include "cli/view/polygons.h"
#include "io/file/text.h"

namespace projsim {
namespace {

constexpr double kMinHeight = 200;
constexpr double kMaxHeight = 640;
constexpr double kMargin = 36;
constexpr double kLineHeight = 17;
constexpr std::size_t kMaxLabels = 24;
constexpr std::size_t kLongestCaption = 128;

constexpr std::string_view kStyle = R"(<style>
text { font: 12px ui-monospace, Menlo, Consolas, monospace; fill: #8e9ab0; white-space: pre }
.title { fill: #e6ebf4; font-weight: 700 }
.label { fill: #c9d2e2; font-size: 11px; text-anchor: middle; stroke: #0e1116; stroke-width: 3; paint-order: stroke }
.grid { stroke: #1b2230; fill: none }
.solid { fill: #54627c; stroke: #54627c; opacity: .5 }
.actor { fill: #7ee0a8; stroke: #7ee0a8; opacity: .7 }
.gone { opacity: .2 }
.water, .wind, .trigger, .portal { fill: #3a86ff; stroke: #3a86ff; opacity: .2 }
.same, .changed, .old { fill: none; stroke: #4cc2ff; stroke-width: 1.5; stroke-linejoin: round }
.against .same { stroke: #66738c }
.old { stroke: #ffc14d; stroke-dasharray: 5 4 }
circle { fill: #8e9ab0; stroke: #0e1116 }
.fire { fill: #7ee0a8 } .impact { fill: #e6ebf4 } .hit, .kill, .splash { fill: #ff6b7a }
.ricochet, .bounce, .penetrate { fill: #c79bff }
circle.old { fill: none; stroke: #ffc14d; stroke-dasharray: none }
circle.parting, .against .changed, .old { stroke-opacity: .9 }
circle.parting { fill: none; stroke: #ff6b7a; stroke-width: 1.5 }
</style>
)";

std::string truncated(const std::string& text, std::size_t most) {
  if (text.size() <= most) {
    return text;
  }
  std::size_t end = most - 3;
  while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xc0U) == 0x80U) {
    --end;  // Do not cut inside a UTF-8 character.
  }
  return text.substr(0, end) + "...";
}

class StillWriter {
 public:
  StillWriter(const Picture& picture, Viewpoint viewpoint, Tick tick)
      : picture_(picture), tick_(tick) {
    const ViewAxes& side = picture.side_view;
    view_ = viewpoint == Viewpoint::kSide ? side : ViewAxes{side.right, -side.back, side.up};
    for (int corner = 0; corner < 8; ++corner) {
      const auto& [low, high] = picture.focus;
      window_.add(
          view_.project({(corner & 1) != 0 ? low.x : high.x, (corner & 2) != 0 ? low.y : high.y,
                         (corner & 4) != 0 ? low.z : high.z}));
    }
    const Vec3d size = window_.size();
    scale_ = std::min((kStillWidth - 2 * kMargin) / size.x, (kMaxHeight - 2 * kMargin) / size.y);
    height_ = std::ceil(std::max(size.y * scale_ + 2 * kMargin, kMinHeight));
    const Vec3d half{kStillWidth / 2 / scale_, height_ / 2 / scale_, size.z * 0.6};
    window_ = {window_.centre() - half, window_.centre() + half};
    title_ = fmt::format("{}: from the {}, with bodies at tick {}", printable(picture.name),
                         viewpoint == Viewpoint::kSide ? "side" : "top", tick.count);
  }

  std::string draw() {
    Lines captions = picture_.report;
    for (const std::string& notice : picture_.notices) {
      captions.push_back({notice});
    }
    draw_grid();
    std::vector<Label> labels = draw_bodies();
    const StillOverlays overlays = draw_overlays(
        picture_, tick_, [&](const Vec3d& point) { return on_page(view_.project(point)); }, scale_);
    out_ += overlays.drawing;
    labels.insert(labels.end(), overlays.labels.begin(), overlays.labels.end());
    draw_labels(labels);
    // Many paths are drawn faintly, to show their density and what is behind them.
    out_ += fmt::format("<g stroke-opacity=\"{0:.2f}\" fill-opacity=\"{0:.2f}\">\n",
                        std::clamp(30 / static_cast<double>(picture_.paths.size() + 1), 0.04, 1.0));
    draw_paths();
    draw_events();
    return still_frame(title_, out_ + "</g>\n" + labels_, height_,
                       picture_.first_difference ? "against" : "alone", captions);
  }

 private:
  using Label = std::pair<std::string, Vec3d>;

  Vec3d on_page(const Vec3d& seen) const {
    return {(seen.x - window_.low.x) * scale_, (window_.high.y - seen.y) * scale_, 0};
  }

  std::string place(const Vec3d& seen) const {
    const Vec3d point = on_page(seen);
    return fmt::format("{:.1f} {:.1f}", point.x, point.y);
  }

  void draw_grid() {
    // The spacing is 1, 2 or 5 times a power of ten, which makes squares of 40 to 100 pixels.
    const double decade = std::pow(10, std::floor(std::log10(100 / scale_)));
    const double step = decade * (decade * scale_ < 20 ? 5 : decade * scale_ < 50 ? 2 : 1);
    out_ += R"(<path class="grid" d=")";
    for (const Axis axis : {Axis::kX, Axis::kY}) {
      for (auto line = std::llround(std::ceil(window_.low[axis] / step));
           static_cast<double>(line) * step < window_.high[axis]; ++line) {
        auto [from, to] = window_;
        from[axis] = to[axis] = static_cast<double>(line) * step;
        out_ += fmt::format("M{}L{}", place(from), place(to));
      }
    }
    out_ += "\"/>\n";
    labels_ += fmt::format(
        "<text x=\"{}\" y=\"14\" text-anchor=\"end\">{}squares of {:g}</text>\n", kStillWidth - 14,
        picture_.first_difference
            ? fmt::format(
                  "<tspan fill=\"#ffc14d\">- - {}</tspan>  <tspan fill=\"#4cc2ff\">— now</tspan>  ",
                  picture_.old_name)
            : "",
        step);
  }

  /// Returns the actors' labels, if there are few.
  std::vector<Label> draw_bodies() {
    for (const OldBody& old : picture_.old_bodies) {
      draw_body(old.body, old.motion, "old");
    }
    std::vector<Label> actors;
    for (std::size_t i = 0; i < picture_.bodies.size(); ++i) {
      const Body& body = picture_.scenario.bodies[i];
      const Bounds3d extent = draw_body(body, picture_.bodies[i], kind_of(body));
      if (body.actor && !extent.is_empty()) {
        actors.emplace_back(truncated(printable(body.name), 32),
                            on_page({extent.centre().x, extent.high.y, 0}));
      }
    }
    return actors.size() <= kMaxLabels ? actors : std::vector<Label>();
  }

  /// Returns the extent of what it draws, in the view's axes.
  Bounds3d draw_body(const Body& body, const DrawnBody& motion, std::string_view style) {
    const auto status =
        std::partition_point(motion.statuses.begin() + 1, motion.statuses.end(),
                             [&](const BodyStatus& one) { return one.from <= tick_; }) -
        1;
    const Pose pose = pose_at(motion, static_cast<double>(tick_.count));
    std::set<std::string> shapes;
    Bounds3d extent;
    for (std::size_t k = 0; k < body.parts.size(); ++k) {
      const Part& part = body.parts[k];
      const Pose in_body = motion.hitboxes.empty()
                               ? Pose{part.position, Rotation(part.rotation)}
                               : pose_at(motion.hitboxes[k], static_cast<double>(tick_.count));
      for (const Polygon& polygon : silhouette_of(part.shape, in_body, pose, view_, window_)) {
        std::string shape;
        for (const Vec3d& corner : polygon) {
          shape += (shape.empty() ? "M" : "L") + place(corner);
          extent.add(corner);
        }
        shapes.insert(shape + 'Z');
      }
    }
    if (!shapes.empty()) {
      out_ += fmt::format("<path class=\"{}{}\" d=\"{}\"><title>{}</title></path>\n", style,
                          status->is_in_play ? "" : " gone", fmt::join(shapes, ""),
                          to_xml(printable(body.name)));
    }
    return extent;
  }

  /// Moves each label above any earlier one that it would overlap.
  void draw_labels(std::vector<Label>& labels) {
    constexpr double kLabelHeight = 12;
    constexpr double kHalfLetterWidth = 3.6;
    for (auto label = labels.begin(); label != labels.end(); ++label) {
      const auto overlaps = [&](const auto& other) {
        return std::abs(other.second.y - label->second.y) < kLabelHeight &&
               std::abs(other.second.x - label->second.x) <
                   kHalfLetterWidth * static_cast<double>(other.first.size() + label->first.size());
      };
      while (std::any_of(labels.begin(), label, overlaps)) {
        label->second.y -= kLabelHeight;
      }
      labels_ += fmt::format("<text class=\"label\" x=\"{:.1f}\" y=\"{:.1f}\">{}</text>\n",
                             label->second.x, label->second.y - 6,
                             to_xml(truncated(label->first, kLongestCaption)));
    }
  }

  void draw_paths() {
    for (const DiffMark diff : {DiffMark::kSame, DiffMark::kChanged, DiffMark::kOld}) {
      for (const DrawnPath& path : picture_.paths) {
        if (path.diff != diff || path.curve.keys().empty()) {
          continue;
        }
        std::string line;
        for (const CurveKey& key : path.curve.polyline()) {
          line += (line.empty() || key.is_jump ? "M" : "L") + place(view_.project(key.position));
        }
        out_ += fmt::format("<path class=\"{}\" d=\"{}\"><title>{}</title></path>\n", name_of(diff),
                            line, to_xml(printable(path.id)));
      }
    }
  }

  void draw_events() {
    const auto circle = [&](const Vec3d& at, std::string_view kind, double radius) {
      const Vec3d centre = on_page(view_.project(at));
      out_ += fmt::format("<circle class=\"{}\" cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\"/>\n",
                          to_xml(kind), centre.x, centre.y, radius);
    };
    bool has_marked_difference = false;
    for (const DrawnEvent& event : picture_.events) {
      if (!event.position || event.name == "end") {
        continue;
      }
      const bool is_old = event.diff == DiffMark::kOld;
      circle(*event.position, is_old ? "old" : event.name, is_old || event.name == "kill" ? 5 : 3);
      if (event.diff != DiffMark::kSame && !std::exchange(has_marked_difference, true)) {
        circle(*event.position, "parting", 12);
      }
    }
  }

  const Picture& picture_;
  ViewAxes view_{};
  Tick tick_;
  Bounds3d window_;
  double scale_ = 1;
  double height_ = 0;
  std::string title_;
  std::string out_;
  std::string labels_;  ///< The text that is drawn over everything else.
};

}  // namespace

std::string still_frame(const std::string& title, const std::string& drawing, double height,
                        std::string_view drawing_class, const Lines& captions) {
  const double top = 2 * kLineHeight;
  const double bottom = top + height + kLineHeight * static_cast<double>(captions.size()) +
                        (captions.empty() ? 0 : 14);
  std::string out = fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} "
      "{1}\" role=\"img\">\n"
      "<title>{2}</title>\n{3}<rect width=\"100%\" height=\"100%\" rx=\"8\" fill=\"#0e1116\"/>\n"
      "<text class=\"title\" x=\"14\" y=\"22\">{2}</text>\n<svg y=\"{4}\" width=\"{0}\" "
      "height=\"{5}\" class=\"{6}\">\n{7}</svg>\n",
      kStillWidth, bottom, to_xml(title), kStyle, top, height, drawing_class, drawing);
  for (std::size_t i = 0; i < captions.size(); ++i) {
    out += fmt::format("<text x=\"14\" y=\"{}\">{}</text>\n",
                       top + height + kLineHeight * static_cast<double>(i + 1),
                       to_xml(truncated(captions[i].text, kLongestCaption)));
  }
  return out + "</svg>\n";
}

std::string draw_still(const Picture& picture, Viewpoint viewpoint, Tick tick) {
  return StillWriter(picture, viewpoint, tick).draw();
}

}  // namespace projsim
