// The hashes of the state. Each subsystem's is a wrapping sum of one hash per entity, so storage
// order cannot show. docs/determinism.md gives the encoding.
#pragma once

#include <projsim/digest.h>

#include <array>
#include <map>
#include <span>
#include <string_view>

namespace projsim {

struct State;

/// The hashes of the bodies that have changed, which are taken again only when one changes again.
struct ActorHashes {
  std::map<BodyId, Hash> of_each;
  Hash sum = 0;
};

StateHashes hash_state(State& state, const Scenario& scenario);

}  // namespace projsim
