// Explains the first aimed shot of a run that cannot reach its target.
#pragma once

#include <fmt/format.h>

#include "cli/lines.h"
#include "io/file/text.h"
#include "io/log/sinks.h"

namespace projsim {

class UnreachableShots : public Sink {
 public:
  void on_tick(const TickReport& report, const Simulation& simulation) override {
    for (const Event& event : report.events) {
      const auto* fire = std::get_if<events::Fire>(&event.details);
      if (fire != nullptr && fire->unreachable && first_.empty()) {
        first_ = printable(to_string(*event.projectile)) + " cannot reach its target" +
                 reason_for(*event.projectile, fire->type, simulation);
      }
    }
  }

  /// Returns a sentence about the first such shot, or "" if there was none.
  const std::string& first() const { return first_; }

 private:
  static std::string reason_for(const ProjectileId& id, std::string_view type,
                                const Simulation& simulation) {
    for (const Arcs& arcs : simulation.arcs()) {
      if (arcs.id != id) {
        continue;
      }
      if (arcs.fired_high && arcs.low.miss == Fixed{}) {
        return fmt::format(
            ": its high arc takes {} s, and the lifetime or max_distance of {} ends it sooner",
            rounded(arcs.high.seconds, 2), quote(type));
      }
      return fmt::format(": its speed, lifetime or range leaves it {} short",
                         rounded((arcs.fired_high ? arcs.high : arcs.low).miss, 2));
    }
    return {};
  }

  std::string first_;
};

}  // namespace projsim
