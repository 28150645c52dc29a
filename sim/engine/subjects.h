// What each command is for, which sets the order of those that a game gives.
#pragma once

#include <projsim/scenario.h>

#include <string_view>
#include <utility>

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

/// Bodies come first, so that a shot leaves from where its owner has been put.
using SubjectRank = std::pair<bool, std::string_view>;

inline SubjectRank rank_of(const Command::Action& command, const Scenario& scenario) {
  const BodyOrLauncher subject = subject_of(command);
  return {std::holds_alternative<LauncherId>(subject),
          std::visit([&](auto id) { return std::string_view(scenario[id].name); }, subject)};
}

}  // namespace projsim
