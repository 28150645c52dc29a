// Describes the scenario format, from the schema's comments and the loader's rules.
#pragma once

#include <string>

#include "io/message/reflection.h"

namespace projsim {

/// Returns docs/reference/fields.md, which has a table for each message, in order of first use.
std::string scenario_reference();

/// Returns a JSON Schema, in draft 2020-12. It has each field under both its spellings, with its
/// comment and its range. The rules that relate fields are left to `projsim validate`.
std::string json_schema();

// What follows is shared by those two, and is defined in comments.cpp.

/// Returns the comment in the .proto files, as one line, or "" if there is none.
std::string comment_on(const MessageType& type);
std::string comment_on(const Field& field);
std::string comment_on(const google::protobuf::EnumValueDescriptor& value);

/// Returns the name without its package, such as "Shape.Box".
std::string short_name(const MessageType& type);

}  // namespace projsim
