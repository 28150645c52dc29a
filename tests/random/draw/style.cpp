#include "tests/random/draw/style.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace projsim::test {
namespace {

struct Theme {
  std::string_view name;
  std::uint64_t percent;
  std::string_view needs{};
  std::string_view shuns{};
};

constexpr std::array kThemes{
    Theme{"round", 30},     // Whole numbers, right angles, and so many ties.
    Theme{"extremes", 15},  // Some numbers are at the ends of their ranges.
    Theme{"scaled", 20},
    Theme{"far", 15},
    Theme{"z_up", 15},
    Theme{"open", 8},  // There is no room, so a shot may pass through any solid.
    Theme{"to_the_end", 15, "", "extremes"},
    Theme{"aims", 8, "", "extremes"},  // An aim takes long to solve, if the shot can fly for long.
    Theme{"automatic", 15},            // A gun with a trigger, and a dummy for it to aim at.
    Theme{"lopsided", 15},             // Draws and patterns that have no mirror image.
    Theme{"blocks", 15, "", "scaled"},
    Theme{"moving", 40},
    Theme{"owned", 40},
    Theme{"types", 15},
    Theme{"profiles", 20},
    Theme{"newcomer", 12},
    Theme{"commands", 35},
    Theme{"media", 20},
    Theme{"portals", 12},
    Theme{"triggers", 12},
    Theme{"strikes", 12},
    Theme{"interaction", 15},
    Theme{"filters", 25},
    Theme{"feedback", 20},
    Theme{"aftermath", 35},
    Theme{"children", 20},
    Theme{"weapons", 30},
    Theme{"pair", 30, "weapons"},
    Theme{"duel", 30, "weapons", "pair"},
    Theme{"blades", 50, "weapons"},
    Theme{"modes", 40, "weapons"},
    Theme{"sets", 20, "weapons"},
    Theme{"ammo", 40},
    Theme{"conditions", 35, "weapons"},
    Theme{"game", 20},  // The commands that a live game gives.
};

template <class T, std::size_t Count>
T one_of(const std::array<T, Count>& choices, Random& random) {
  return choices[static_cast<std::size_t>(random.below(Count))];
}

}  // namespace

bool Style::has(std::string_view theme) const {
  if (std::none_of(kThemes.begin(), kThemes.end(), [&](auto& one) { return one.name == theme; })) {
    throw std::logic_error("no theme is named " + std::string(theme));
  }
  return themes.contains(theme);
}

bool Style::uses(std::string_view feature) const {
  std::uint64_t hash = key;
  for (const char c : feature) {
    hash = (hash ^ static_cast<unsigned char>(c)) * 0x9e37'79b9'7f4a'7c15;
    hash ^= hash >> 32;
  }
  return hash % 100 < percent_in_use;
}

Style draw_style(Random& random) {
  Style style;
  for (const Theme& theme : kThemes) {
    if (random.below(100) < theme.percent && !style.themes.contains(theme.shuns) &&
        (theme.needs.empty() || style.themes.contains(theme.needs))) {
      style.themes.insert(theme.name);
    }
  }
  style.key = random.bits();
  style.percent_in_use = one_of(std::array<std::uint64_t, 4>{12, 25, 35, 55}, random);
  if (style.has("scaled")) {
    constexpr std::array<std::array<int, 2>, 8> kPowers{
        {{-3, 0}, {-2, 0}, {2, 0}, {3, 0}, {0, 2}, {0, -2}, {-2, 4}, {3, -2}}};
    const auto [length, rate] = one_of(kPowers, random);
    style.length_power = length;
    style.rate_power = rate;
  }
  if (style.has("far")) {
    const Decimal edge = Decimal::whole(1'000'000) - Decimal::whole(20).shifted(style.length_power);
    for (Decimal& part : style.origin) {
      part = one_of(std::array{edge, Decimal{} - edge, Decimal::whole(65'536), Decimal{}}, random);
    }
  }
  return style;
}

}  // namespace projsim::test
