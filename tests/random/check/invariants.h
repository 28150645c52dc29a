// Each gives the first breach of its rule, in words.
#pragma once

#include <optional>
#include <string>

#include "tests/random/check/transcript.h"
#include "tests/random/draw/room.h"

namespace projsim::test {

using Breach = std::optional<std::string>;

/// A projectile that starts in the room is in it at each tick and each event, and so are its
/// children. That holds until a portal takes it out, or until it sticks in a body or forms a
/// cloud, which may be on one: no wall stops a body.
Breach find_escape(const Transcript& run, const Room& room);

/// Each is fired once, is live from then until its one `end`, and does nothing after that tick. A
/// hitscan shot is never live and has no `end`. A complete run leaves none.
Breach find_wrong_ending(const Transcript& run);

struct Asymmetry {
  std::string words;
  /// It follows a tie of ties.h, or two pieces of one body are met at the same place.
  bool is_tie = false;
};

/// Every event and every projectile of `image` is that of `run` in the plane x = 0, bit for bit.
std::optional<Asymmetry> find_asymmetry(const Transcript& run, const Transcript& image);

}  // namespace projsim::test
