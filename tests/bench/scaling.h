// How projsim's time and memory grow. Each prints its figures, and is false if its check fails.
#pragma once

namespace projsim::bench {

/// The digests must be the same.
bool two_threads(int runs);
/// They must all be live while they are timed.
bool million_projectiles(int runs);
/// Ten times the solids, the shots and the ticks. It has no check.
void tenfold(int runs);

/// The arena with each feature that an ordinary shot has, beside the plain arena. It has no check.
void features(int runs);

/// Counts the calls of `operator new` under steady fire, once the buffers have grown.
void allocations();

/// Without the steps that make the events.
void log_writing(int runs);

}  // namespace projsim::bench
