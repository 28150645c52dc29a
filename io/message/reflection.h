// Reads and compares protobuf messages of any type.
#pragma once

#include <google/protobuf/message.h>

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace projsim {

using Message = google::protobuf::Message;
using MessageType = google::protobuf::Descriptor;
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

inline std::vector<std::string> field_names(const MessageType& type) {
  std::vector<std::string> names;
  names.reserve(static_cast<std::size_t>(type.field_count()));
  for (int i = 0; i < type.field_count(); ++i) {
    names.emplace_back(type.field(i)->name());
  }
  return names;
}

inline bool is_unspecified(const google::protobuf::EnumValueDescriptor& value) {
  return std::string_view(value.name()).ends_with("UNSPECIFIED");
}

/// The names of the values that a file may use, which leaves out an unspecified one.
inline std::vector<std::string> choice_names(const google::protobuf::EnumDescriptor& type) {
  std::vector<std::string> names;
  for (int i = 0; i < type.value_count(); ++i) {
    if (!is_unspecified(*type.value(i))) {
      names.emplace_back(type.value(i)->name());
    }
  }
  return names;
}

/// One step of a field path, such as "radius" or "solids[2]".
inline std::string path_step(const Field& field, int index) {
  const bool is_list = field.is_repeated() && !field.is_map();
  return std::string(field.name()) + (is_list ? "[" + std::to_string(index) + "]" : "");
}

/// The value of a singular field, or one item of a repeated field.
struct FieldValue {
  const Message& owner;
  const Field& field;
  int index = 0;

  static FieldValue named(const Message& owner, const char* field) {
    return {owner, *owner.GetDescriptor()->FindFieldByName(field)};
  }

  std::string label() const { return path_step(field, index); }

  const Message& message() const {
    return field.is_repeated() ? reflection().GetRepeatedMessage(owner, &field, index)
                               : reflection().GetMessage(owner, &field);
  }
  std::string text() const {
    return field.is_repeated() ? reflection().GetRepeatedString(owner, &field, index)
                               : reflection().GetString(owner, &field);
  }
  /// The field must be a double or a uint32.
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
  bool flag() const { return reflection().GetBool(owner, &field); }
  /// These two need an entry of a map.
  std::string key() const { return FieldValue{message(), *field.message_type()->map_key()}.text(); }
  FieldValue mapped() const { return {message(), *field.message_type()->map_value()}; }

  const google::protobuf::Reflection& reflection() const { return *owner.GetReflection(); }
};

/// Calls `visit(FieldValue)` for each value of one field that is set.
void for_each_value(const Message& message, const Field& field, const auto& visit) {
  const int count = field.is_repeated() ? message.GetReflection()->FieldSize(message, &field) : 1;
  for (int index = 0; index < count; ++index) {
    visit(FieldValue{message, field, index});
  }
}

/// Calls `visit(FieldValue)` for each value of every field that is set, in order of field number.
void for_each_value(const Message& message, const auto& visit) {
  for (const Field* field : fields_set_in(message)) {
    for_each_value(message, *field, visit);
  }
}

struct MessageDifference {
  std::string path;        ///< Such as `world.solids["wall"].position.z`.
  std::string definition;  ///< The first quoted name in the path, if it has any.
  std::array<std::string, 2> values;
};

/// Compares two messages of one type. List items that have names are paired by name, and others by
/// index. Protobuf's MessageDifferencer takes quadratic time to pair items by name.
std::vector<MessageDifference> compare_messages(const Message& a, const Message& b);

}  // namespace projsim
