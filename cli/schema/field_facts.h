// What the schema's comments and the loader's rules say of the scenario format.
#pragma once

#include <google/protobuf/descriptor.h>

#include <optional>
#include <string>
#include <vector>

#include "io/scenario/field_rules.h"

namespace projsim {

/// The comment in the .proto files, as one line. Empty if there is none.
std::string comment_on(const google::protobuf::Descriptor& type);
std::string comment_on(const Field& field);
std::string comment_on(const google::protobuf::EnumValueDescriptor& value);

/// Without the package: "Shape.Box".
std::string short_name(const google::protobuf::Descriptor& type);

/// Of a number, or of each part of a Vec3, if its rule gives one.
std::optional<rules::Range> range_of(const Field& field);

/// Those that a scenario may use, which an unspecified one is not.
std::vector<const google::protobuf::EnumValueDescriptor*> choices_of(
    const google::protobuf::EnumDescriptor& type);

}  // namespace projsim
