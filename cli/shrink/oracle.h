// Whether a smaller scenario still shows a break.
#pragma once

#include <projsim/v1/scenario.pb.h>

#include <functional>
#include <optional>
#include <string>

#include "io/message/format.h"
#include "io/scenario/load.h"

namespace projsim {

/// A scenario that is known to be valid.
struct Candidate {
  const v1::Scenario& written;
  const std::string& bytes;  ///< In the binary form.
  const LoadedScenario& loaded;
};

struct Finding {
  bool is_broken = false;
  std::optional<Tick> tick{};  ///< Of the break, if that is known.
  std::string words{};         ///< What the break is, or why there is none.
};

using Oracle = std::function<Finding(const Candidate&)>;

/// The break is the first divergence from another projsim, in the first candidate that it is
/// given. In each later one, the same field of the same projectile or actor must be among the
/// first.
Oracle diverges_from(const std::string& other);

/// The break is there while `command` exits with 1, given a file in this format.
Oracle fails_command(const std::string& command, Format format);

}  // namespace projsim
