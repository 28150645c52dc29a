// The canonical bytes of the parts of the state that list no `fields`. Hashes and saves share them.
#pragma once

#include <projsim/encoding.h>

#include "sim/flight/effects.h"
#include "sim/weapons/pools.h"
#include "sim/world/actors.h"

namespace projsim {

inline void encode(const Pools::Name& name, const Pools::Stock& stock, Encoder& out) {
  out.add(std::string_view(name.first), std::string_view(name.second), stock.made,
          stock.parked.size());
  for (const std::uint32_t slot : stock.parked) {
    out.add(slot);
  }
}

inline void encode(const PendingEffect& effect, Encoder& out) {
  out.add(effect.deadline, effect.entry, effect.shot.id);
}

inline void encode(const Leg& leg, Encoder& out) {
  out.add(leg.start, leg.track.keys().size());
  for (const auto& [time, position, rotation] : leg.track.keys()) {
    out.add(time, position, degrees_of(rotation));
  }
}

}  // namespace projsim
