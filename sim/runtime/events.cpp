#include <projsim/events.h>

namespace projsim {

std::string_view Event::name() const {
  return std::visit([](const auto& kind) { return kind.kName; }, details);
}

std::string to_string(const ProjectileId& id) {
  std::string text(id.launcher);
  text += '@';
  text += std::to_string(id.fired.count);
  if (id.number != 1) {
    text += '.';
    text += std::to_string(id.number);
  }
  for (std::size_t i = 0; i < id.lineage.size() && id.lineage[i] != 0; ++i) {
    text += '/';
    text += std::to_string(id.lineage[i]);
  }
  return text;
}

std::string_view to_string(EndReason reason) {
  switch (reason) {
    case EndReason::kImpact:
      return "impact";
    case EndReason::kLifetime:
      return "lifetime";
    case EndReason::kDistance:
      return "distance";
    case EndReason::kBounds:
      return "bounds";
    case EndReason::kSlope:
      return "slope";
    case EndReason::kNoGround:
      return "no_ground";
    case EndReason::kProximity:
      return "proximity";
    case EndReason::kWater:
      return "water";
    case EndReason::kPortal:
      return "portal";
    case EndReason::kStruck:
      return "struck";
    case EndReason::kPickup:
      return "pickup";
    case EndReason::kContactLimit:
      return "contact_limit";
  }
  return {};
}

}  // namespace projsim
