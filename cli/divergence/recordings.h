#pragma once

#include <array>

#include "cli/diff/narration.h"
#include "cli/divergence/lockstep.h"
#include "io/file/files.h"

namespace projsim {

struct RecordingComparison {
  Lines inputs;
  Comparison runs;
  /// Whether this program's own run of a side's scenario has that side's hashes at the divergence.
  /// If so, it has supplied any state that the recording lacks.
  std::array<bool, 2> reproduced{};
  /// Set if they agree from this tick, the first that both have, but had parted before it.
  std::optional<Tick> parted_before{};
};

/// `RecordingComparison::inputs` alone.
Lines compare_recorded_inputs(const std::array<Path, 2>& paths, const Sides& sides);

/// Throws `FileError` if either is no recording, or is damaged before they part.
RecordingComparison compare_recordings(const std::array<Path, 2>& paths, const Sides& sides);

}  // namespace projsim
