#pragma once

#include "io/scenario/load.h"
#include "tests/fuzz/targets.h"

namespace projsim::test {

/// The small scenarios of the gallery, each with `inlined`.
const std::vector<LoadedScenario>& gallery();

inline constexpr std::string_view kRecordEnd = "<END>";

Inputs text_seeds();
Inputs binary_seeds();
/// Each has a weapon named "A".
Inputs sheet_seeds();
Inputs log_seeds();
/// Bare records, each with `kRecordEnd` after it.
Inputs recording_seeds();
Inputs state_line_seeds();
/// A scenario's place in the gallery, and then its state with no checksum.
Inputs saved_state_seeds();
Inputs trace_seeds();
Inputs open_trace_seeds();
Inputs game_log_seeds();
Inputs obj_seeds();
Inputs gltf_seeds();
/// Not compressed.
Inputs schematic_seeds();
Inputs height_seeds();
Inputs option_seeds();

}  // namespace projsim::test
