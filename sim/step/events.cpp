#include <projsim/events.h>

namespace projsim {

std::string to_string(const ProjectileId& id) {
  std::string text(id.launcher);
  text += '@';
  text += std::to_string(id.fired.count);
  if (id.number != 1) {
    text += '.';
    text += std::to_string(id.number);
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
  }
  return {};
}

}  // namespace projsim
