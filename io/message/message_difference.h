#pragma once

#include <array>
#include <string>
#include <vector>

#include "io/message/reflection.h"

namespace projsim {

struct MessageDifference {
  std::string path;        ///< `world.solids["wall"].position.z`
  std::string definition;  ///< The first name in the path, if it has any.
  std::array<std::string, 2> values;
};

/// Of two messages of one type. Items with names are paired by name, and others by their place.
/// Protobuf's own comparer takes time that grows with the square of a list's length to do that.
std::vector<MessageDifference> compare_messages(const Message& a, const Message& b);

}  // namespace projsim
