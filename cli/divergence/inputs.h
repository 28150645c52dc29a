#pragma once

#include <array>
#include <functional>
#include <string>

#include "cli/diff/narration.h"
#include "cli/lines.h"
#include "io/log/header.h"

namespace projsim {

/// Each side's `LoadedScenario::inlined`; empty if it is not known. It may be null.
using GetScenarios = std::function<std::array<std::string, 2>()>;

/// Whether two runs had the same inputs and behaviour revision; and if not, the fields that differ.
Lines tell_inputs(const LogHeader& a, const LogHeader& b, const Sides& sides,
                  const GetScenarios& get_scenarios);

}  // namespace projsim
