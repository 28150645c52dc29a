#pragma once

#include "tests/random/draw/grammar.h"

namespace projsim::test {

/// The rules that put bodies and shots in one another's way. Each but `line` is a vector's fields.
///
///     first … fourth   Where the main bodies stand.
///     spot             One of those.
///     point            Somewhere else in the room.
///     line             The position and direction of a shot: at a spot, or at a seam of the room.
Rules draw_places(const Style& style, Random& random);

}  // namespace projsim::test
