// What each command is for, which sets the order of those that a game gives.
#pragma once

#include <projsim/scenario.h>

#include <cstddef>
#include <span>
#include <vector>

namespace projsim {

inline BodyOrLauncher subject_of(const Command::Action& command) {
  return std::visit(
      [](const auto& kind) -> BodyOrLauncher {
        if constexpr (requires { kind.subject; }) {
          return kind.subject;
        } else if constexpr (requires { kind.actor; }) {
          return kind.actor;
        } else {
          return kind.launcher;
        }
      },
      command);
}

/// The places in `given` of its commands, in the order in which they run. Bodies come first, so
/// that a shot leaves from where its owner has been put. A launcher that is being equipped comes
/// last, so that the one it replaces may act first. The rest goes by name, and then by arrival.
std::vector<std::size_t> running_order(std::span<const Command::Action> given,
                                       const Scenario& scenario);

}  // namespace projsim
