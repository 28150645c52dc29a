#include "tests/random/draw/scenario.h"

#include "tests/random/draw/grammar.h"
#include "tests/random/draw/places.h"
#include "tests/random/draw/rules.h"

namespace projsim::test {

RandomScenario random_scenario(std::uint64_t seed) {
  static const Rules kCommon = parse_rules(std::string(rules_of_world())
                                               .append(rules_of_projectiles())
                                               .append(rules_of_launchers())
                                               .append(rules_of_timeline()));
  Random random(seed);
  const Style style = draw_style(random);
  DrawnRoom drawn = draw_room(style, random);
  Rules own = draw_places(style, random);
  own["room"] = std::move(drawn.solids);
  return {expand("$scenario", own, kCommon, style, random), std::move(drawn.room)};
}

}  // namespace projsim::test
