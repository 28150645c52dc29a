#pragma once

#include <projsim/scenario.h>

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "sim/world/shove.h"

namespace projsim {

/// What has become of the actors. One that nothing has changed has no entry.
class Actors {
 public:
  /// Each member is as it starts if it has not changed.
  struct Changes {
    std::optional<Fixed> health{};
    std::uint32_t profile = 0;
    Shove shove{};
  };

  /// `scenario` must outlast this.
  explicit Actors(const Scenario& scenario) : scenario_(&scenario), gone_(scenario.bodies.size()) {}

  /// One that is killed still stands until `remove_the_dead`.
  bool exists(BodyId body) const { return !gone_[static_cast<std::size_t>(body)]; }
  bool is_alive(BodyId body) const { return health(body).value_or(Fixed{1}) > Fixed{}; }
  /// At the end of a tick.
  void remove_the_dead();

  /// Nothing for a body that never dies. Below zero, it is how much more than enough was dealt.
  std::optional<Fixed> health(BodyId body) const;
  void deal(BodyId body, Fixed damage);

  /// Null if it has none.
  const Profile* profile(BodyId body) const;
  /// Null if it has never been pushed.
  const Shove* shove(BodyId body) const;

  const std::map<BodyId, Changes>& changed() const { return changed_; }
  Changes changes_of(BodyId body) const;
  void change(BodyId body, Changes changes);

 private:
  const Scenario* scenario_;
  std::map<BodyId, Changes> changed_;
  std::vector<bool> gone_;
  std::vector<BodyId> dying_;
};

}  // namespace projsim
