#pragma once

#include <projsim/scenario.h>
#include <projsim/v1/scenario.pb.h>

namespace projsim {

/// Writes each shot's number into its command, so that removing other shots cannot change its id.
/// A repeating command is split where its number changes. `built` is `written`, loaded.
void pin_shot_numbers(v1::Scenario& written, const Scenario& built);

/// `count` runs of a repeating command, after the first `skipped`.
v1::Command runs_of(v1::Command command, std::uint32_t skipped, std::uint32_t count);

}  // namespace projsim
