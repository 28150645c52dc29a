#pragma once

#include <projsim/scenario.h>

#include <map>
#include <optional>
#include <vector>

namespace projsim {

/// What has become of the actors. One that nothing has changed has no entry.
class Actors {
 public:
  /// `scenario` must outlast this.
  explicit Actors(const Scenario& scenario)
      : scenario_(&scenario), killed_(scenario.bodies.size()) {}

  bool exists(BodyId body) const { return !killed_[static_cast<std::size_t>(body)]; }

  /// Nothing for a body that never dies. Below zero, it is how much more than enough was dealt.
  std::optional<Fixed> health(BodyId body) const;

  /// `body` has health. At zero or less it is killed.
  void set_health(BodyId body, Fixed health);

  void deal(BodyId body, Fixed damage);

  /// The health of each actor that no longer has what it started with.
  const std::map<BodyId, Fixed>& changed() const { return changed_; }

 private:
  const Scenario* scenario_;
  std::map<BodyId, Fixed> changed_;
  std::vector<bool> killed_;
};

}  // namespace projsim
