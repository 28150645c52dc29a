#include "tests/random/draw/places.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

#include "tests/random/draw/numbers.h"

namespace projsim::test {
namespace {

std::string choice_of(const std::vector<std::string>& choices) {
  return fmt::format("({})", fmt::join(choices, "|"));
}

/// A corner of a square room, the middle of an edge, or that of a face.
Triple draw_seam(const Style& style, Random& random) {
  Triple seam = draw_triple("-1 1 n", style, random);
  for (Decimal& part : seam) {
    part = Decimal{part.billionths * 5}.shifted(style.length_power);
  }
  return seam;
}

std::string line_between(const Triple& from, const Triple& to, const Style& style) {
  Triple way;
  for (std::size_t axis = 0; axis < way.size(); ++axis) {
    way[axis] = (to[axis] - from[axis]).shifted(-style.length_power);
  }
  const bool is_nowhere =
      std::all_of(way.begin(), way.end(), [](Decimal part) { return part.billionths == 0; });
  return fmt::format("position {{ {} }} direction {{ {} }}", fields_of(sum(style.origin, from)),
                     is_nowhere ? "z: 1" : fields_of(way));
}

}  // namespace

Rules draw_places(const Style& style, Random& random) {
  const std::size_t up = style.has("z_up") ? 2 : 1;
  const bool is_on_the_floor = random.below(3) == 0;
  const auto draw_place = [&] {
    Triple place = draw_triple("-3 3 m tame", style, random);
    if (is_on_the_floor) {
      place[up] = draw_number("-4.5 -3.5 m tame", style, random);
    }
    return place;
  };

  Rules rules;
  std::vector<Triple> spots;
  for (const char* name : {"first", "second", "third", "fourth"}) {
    spots.push_back(draw_place());
    rules[name] = fields_of(sum(style.origin, spots.back()));
  }
  rules["spot"] = "($first|$second|$third|$fourth)";

  std::vector<std::string> points;
  std::vector<std::string> lines;
  for (int i = 0; i < 5; ++i) {
    Triple from = draw_place();
    points.push_back(fields_of(sum(style.origin, from)));
    Triple to = spots[static_cast<std::size_t>(random.below(spots.size()))];
    if (const std::uint64_t kind = random.below(6); kind == 0) {
      to = draw_seam(style, random);
    } else if (kind == 1) {
      const auto axis = static_cast<std::size_t>(random.below(from.size()));
      const Decimal along = from[axis];
      from = to;
      from[axis] = along;
    } else if (kind <= 3) {
      to = sum(to, draw_triple("-1 1 m tame", style, random));
    }
    lines.push_back(line_between(from, to, style));
  }
  rules["point"] = choice_of(points);
  rules["line"] = choice_of(lines);
  return rules;
}

}  // namespace projsim::test
