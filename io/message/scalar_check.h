#pragma once

#include <google/protobuf/descriptor.h>

#include <optional>
#include <string_view>

#include "io/message/tokens.h"

namespace projsim {

/// Why the library would refuse `value`, as written at `offset`, for `field`; if it would.
std::optional<TextFault> check_scalar(const google::protobuf::FieldDescriptor& field,
                                      std::string_view value, std::size_t offset, Format format);

}  // namespace projsim
