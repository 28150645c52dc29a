// Draws the paths of traces as an SVG.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "cli/markup.h"
#include "cli/view/trace_drawing.h"
#include "cli/view/trace_sample.h"
#include "io/file/text.h"

namespace projsim {
namespace {

class TraceStillWriter {
 public:
  TraceStillWriter(const TraceSurvey& survey, Tick tick)
      : survey_(survey), tick_(tick), traces_(survey.traces.size()) {}

  void add(Tick tick, const TickRows& rows) {
    for (std::size_t trace = 0; trace < rows.size(); ++trace) {
      Paths& paths = traces_[trace];
      if (has_state(rows[trace]) && tick <= tick_) {
        paths.places.clear();
      }
      for (const TraceRow& row : rows[trace]) {
        // A point that is not a number, or is too far to scale, has no place in the drawing.
        const std::optional<Vec3d> at = row.position();
        if (!at || !std::isfinite(magnitude(*at))) {
          continue;
        }
        bounds_.add(*at);
        if (row.kind == RowKind::kState) {
          paths.lines[row.entity].push_back(*at);
          if (tick <= tick_) {
            paths.places[row.entity] = *at;
          }
        } else if (row.kind == RowKind::kEvent) {
          paths.events.push_back(*at);
        }
      }
    }
  }

  std::string draw(Viewpoint viewpoint, const std::vector<std::string>& notices) {
    if (bounds_.is_empty()) {
      throw std::runtime_error(
          "nothing has a position, so a still would be empty\n  a page plots any field: give -o "
          "FILE.html");
    }
    const std::string axes = frame(viewpoint);
    std::string key;
    std::string paths;
    for (std::size_t trace = 0; trace < traces_.size(); ++trace) {
      paths += draw_trace(trace);
      key += fmt::format(R"(<tspan fill="{}">{}  </tspan>)", colour_of(trace),
                         to_xml(printable(survey_.traces[trace].name)));
    }
    Lines captions = survey_.report;
    for (const std::string& notice : notices) {
      captions.push_back({notice});
    }
    return still_frame(
        fmt::format("{}: {}, with entities at tick {}", printable(survey_.title), axes,
                    tick_.count),
        fmt::format("{}<text x=\"14\" y=\"14\">{}</text>\n{}", paths, key, draw_names()), height_,
        "alone", captions);
  }

 private:
  struct Paths {
    std::map<std::string, std::vector<Vec3d>> lines;
    std::map<std::string, Vec3d> places;  ///< Where each entity is at the still's tick.
    std::vector<Vec3d> events;
  };

  /// Chooses the axes and the scale, and describes the axes.
  std::string frame(Viewpoint viewpoint) {
    constexpr double kBorder = 80;
    constexpr double kMostHeight = 560;
    const Vec3d size = bounds_.size();
    is_from_top_ = viewpoint == Viewpoint::kTop;
    right_ = !is_from_top_ && size.z > size.x ? Axis::kZ : Axis::kX;
    upright_ = is_from_top_ && size.z > 0 ? Axis::kZ : Axis::kY;
    scale_ = std::min({(kStillWidth - kBorder) / size[right_], kMostHeight / size[upright_], 1e9});
    height_ = std::ceil(size[upright_] * scale_ + kBorder);
    return fmt::format("{} to the right, {} {}", right_ == Axis::kX ? 'x' : 'z',
                       upright_ == Axis::kY ? 'y' : 'z', is_from_top_ ? "down" : "up");
  }

  Vec3d on_page(const Vec3d& point) const {
    const Vec3d offset = (point - bounds_.centre()) * scale_;
    return {kStillWidth / 2 + offset[right_],
            height_ / 2 + (is_from_top_ ? offset[upright_] : -offset[upright_]), 0};
  }

  const char* colour_of(std::size_t trace) const {
    constexpr std::array kColours{"#4cc2ff", "#7ee0a8", "#c79bff", "#ffc14d"};
    const auto& odd = survey_.odd_ones;
    return std::count(odd.begin(), odd.end(), trace) > 0 ? "#ff6b7a"
           : survey_.are_peers                           ? kColours.at(trace % kColours.size())
           : trace + 1 < traces_.size()                  ? kColours.back()
                                                         : kColours.front();
  }

  /// Each trace is thinner than the one before, so that all show where they coincide.
  std::string draw_trace(std::size_t trace) const {
    const auto under = static_cast<double>(traces_.size() - 1 - trace);
    std::string out =
        fmt::format("<g fill=\"none\" stroke=\"{}\" stroke-width=\"{:.1f}\" opacity=\".8\">\n",
                    colour_of(trace), 1.2 + 1.2 * under);
    for (const auto& [entity, points] : traces_[trace].lines) {
      std::string line;
      Vec3d last{};
      for (const Vec3d& point : points) {
        const Vec3d at = on_page(point);
        if (line.empty() || magnitude(at - last) >= 2 || &point == &points.back()) {
          line += fmt::format("{}{:.1f} {:.1f}", line.empty() ? 'M' : 'L', at.x, at.y);
          last = at;
        }
      }
      out +=
          fmt::format("<path d=\"{}\"><title>{}</title></path>\n", line, to_xml(printable(entity)));
    }
    for (const Vec3d& event : traces_[trace].events) {
      out += fmt::format("<path d=\"M{:.1f} {:.1f}m-3 -3l6 6m0 -6l-6 6\"/>\n", on_page(event).x,
                         on_page(event).y);
    }
    for (const auto& [entity, place] : traces_[trace].places) {
      out += fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{}\" style=\"fill:{}\"/>\n",
                         on_page(place).x, on_page(place).y, 4 + 3 * under, colour_of(trace));
    }
    return out + "</g>\n";
  }

  std::string draw_names() const {
    constexpr std::size_t kMostNames = 24;
    const auto& places = traces_.back().places;
    std::string out;
    for (const auto& [entity, place] : places) {
      out += fmt::format("<text class=\"label\" x=\"{:.1f}\" y=\"{:.1f}\">{}</text>\n",
                         on_page(place).x, on_page(place).y - 12, to_xml(printable(entity)));
    }
    return places.size() <= kMostNames ? out : "";
  }

  const TraceSurvey& survey_;
  Tick tick_;
  std::vector<Paths> traces_;
  Bounds3d bounds_;
  bool is_from_top_ = false;
  Axis right_ = Axis::kX;
  Axis upright_ = Axis::kY;
  double scale_ = 1;
  double height_ = 0;
};

}  // namespace

Drawing draw_trace_still(TraceSurvey& survey, Viewpoint viewpoint, Tick tick) {
  constexpr double kMostWeight = 1e6;
  constexpr std::size_t kMostEvents = 20'000;
  const Thinning thinning(survey, kMostWeight / static_cast<double>(survey.weight + 1), tick,
                          kMostEvents);
  TraceStillWriter writer(survey, tick);
  sample_traces(survey, thinning, [&](Tick now, const TickRows& rows) {
    writer.add(now, rows);
    return true;
  });
  return {writer.draw(viewpoint, thinning.notices()), thinning.notices()};
}

}  // namespace projsim
