#pragma once

#include <google/protobuf/message.h>

#include <string>
#include <vector>

namespace projsim {

using Message = google::protobuf::Message;
using Field = google::protobuf::FieldDescriptor;

inline bool is_set(const Message& message, const Field& field) {
  const auto& reflection = *message.GetReflection();
  return field.is_repeated() ? reflection.FieldSize(message, &field) > 0
                             : reflection.HasField(message, &field);
}

inline bool is_set(const Message& message, const char* field) {
  return is_set(message, *message.GetDescriptor()->FindFieldByName(field));
}

inline std::vector<const Field*> fields_set_in(const Message& message) {
  std::vector<const Field*> fields;
  message.GetReflection()->ListFields(message, &fields);
  return fields;
}

inline std::vector<std::string> field_names(const google::protobuf::Descriptor& type) {
  std::vector<std::string> names;
  names.reserve(static_cast<std::size_t>(type.field_count()));
  for (int i = 0; i < type.field_count(); ++i) {
    names.emplace_back(type.field(i)->name());
  }
  return names;
}

/// One value of a field that is set: the only one, or one of its list.
struct FieldValue {
  const Message& owner;
  const Field& field;
  int index = 0;

  /// "radius", or "solids[2]".
  std::string label() const {
    const std::string name(field.name());
    return field.is_repeated() && !field.is_map() ? name + "[" + std::to_string(index) + "]" : name;
  }

  const Message& message() const {
    return field.is_repeated() ? reflection().GetRepeatedMessage(owner, &field, index)
                               : reflection().GetMessage(owner, &field);
  }
  std::string text() const {
    return field.is_repeated() ? reflection().GetRepeatedString(owner, &field, index)
                               : reflection().GetString(owner, &field);
  }
  /// Of a double or a uint32.
  double number() const {
    if (field.cpp_type() == Field::CPPTYPE_DOUBLE) {
      return field.is_repeated() ? reflection().GetRepeatedDouble(owner, &field, index)
                                 : reflection().GetDouble(owner, &field);
    }
    return field.is_repeated() ? reflection().GetRepeatedUInt32(owner, &field, index)
                               : reflection().GetUInt32(owner, &field);
  }
  int enum_number() const {
    return field.is_repeated() ? reflection().GetRepeatedEnumValue(owner, &field, index)
                               : reflection().GetEnumValue(owner, &field);
  }

  const google::protobuf::Reflection& reflection() const { return *owner.GetReflection(); }
};

/// Calls `visit(FieldValue)` for each value of one field that is set.
void for_each_value(const Message& message, const Field& field, const auto& visit) {
  const int count = field.is_repeated() ? message.GetReflection()->FieldSize(message, &field) : 1;
  for (int index = 0; index < count; ++index) {
    visit(FieldValue{message, field, index});
  }
}

/// The same for every field that is set, in order of number.
void for_each_value(const Message& message, const auto& visit) {
  for (const Field* field : fields_set_in(message)) {
    for_each_value(message, *field, visit);
  }
}

}  // namespace projsim
