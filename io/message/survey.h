// Protobuf's parsers stop at the first fault, and its JSON parser gives no places. A survey walks
// the same text only to find every fault and where each field is. It reads no values: that stays
// the library's job.
#pragma once

#include <google/protobuf/descriptor.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/message/tokens.h"

namespace projsim {

struct Survey {
  /// Unknown fields, values of the wrong kind, fields given twice; and last, any fault of syntax.
  std::vector<TextFault> faults;
  /// The text with the faulty fields blanked out, so that the rest can be checked too. It is empty
  /// after a fault of syntax.
  std::string sound_text;
};

Survey survey(std::string_view text, Format format, const google::protobuf::Descriptor& type);

/// The offset of each field in a sound text, by a path such as "world.solids[2].position.x". For
/// a scalar it is that of the value.
using FieldOffsets = std::unordered_map<std::string, std::size_t>;

FieldOffsets find_fields(std::string_view text, Format format,
                         const google::protobuf::Descriptor& type);

}  // namespace projsim
