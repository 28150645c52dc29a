// The text forms of an event's name, a projectile's id and the reason for its end.
#include <projsim/events.h>

namespace projsim {

std::string_view Event::name() const {
  static constexpr auto kNames = []<class... Kinds>(const std::variant<Kinds...>* /*kinds*/) {
    return std::array{Kinds::kName...};
  }(static_cast<const Details*>(nullptr));
  return kNames[details.index()];
}

std::string to_string(const ProjectileId& id) {
  std::string text(id.launcher);
  text.append(1, '@').append(std::to_string(id.fired.count));
  if (id.number != 1) {
    text.append(1, '.').append(std::to_string(id.number));
  }
  for (std::size_t i = 0; i < id.lineage.size() && id.lineage[i] != 0; ++i) {
    text.append(1, '/').append(std::to_string(id.lineage[i]));
  }
  return text;
}

std::string_view to_string(EndReason reason) {
  static constexpr auto kNames = std::to_array<std::string_view>(
      {"impact", "lifetime", "distance", "bounds", "slope", "no_ground", "proximity", "water",
       "portal", "struck", "pickup", "contact_limit"});
  const auto index = static_cast<std::size_t>(reason);
  return index < kNames.size() ? kNames[index] : std::string_view();
}

}  // namespace projsim
