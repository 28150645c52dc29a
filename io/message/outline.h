// How much a file holds, found far faster than a parser would, and with no memory.
#pragma once

#include <cstdint>
#include <string_view>

#include "io/message/format.h"

namespace projsim {

struct Outline {
  /// Of brackets, in text or JSON of any schema. It is not found for the binary form.
  std::uint64_t depth = 0;
  // Of a scenario.
  std::uint64_t objects = 0;  ///< The messages in it or in its world, other than commands.
  std::uint64_t commands = 0;
};

/// It is only a guess for input that would not parse.
Outline outline_of(std::string_view content, Format format);

}  // namespace projsim
