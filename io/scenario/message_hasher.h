#pragma once

#include <projsim/digest.h>
#include <projsim/encoding.h>

#include <bit>

#include "io/scenario/build_context.h"

namespace projsim {

inline std::uint64_t bits_of(double number) {
  return number == 0 ? 0 : std::bit_cast<std::uint64_t>(number);
}

/// Hashes messages by the numbers and values of their fields, a mesh file by its triangles, and a
/// schematic by its bytes.
class MessageHasher {
 public:
  /// For messages that name no file.
  MessageHasher() = default;
  explicit MessageHasher(const BuildContext& context) {
    for (const auto& [file, mesh] : context.mesh_files) {
      Encoder out;
      for (const auto& [a, b, c] : mesh->triangles) {
        out.add(mesh->vertices[a], mesh->vertices[b], mesh->vertices[c]);
      }
      files_.emplace(file, hash_bytes(out.bytes()));
    }
    for (const auto& [file, schematic] : context.schematics) {
      files_.emplace(file, hash_bytes(std::as_bytes(std::span(schematic.bytes))));
    }
  }

  Hash operator()(const Message& message) const {
    Encoder out;
    put(message, out);
    return hash_bytes(out.bytes());
  }

 private:
  void put(const Message& message, Encoder& out) const {
    if (message.GetDescriptor() == v1::Vec3::descriptor()) {
      const auto& v = static_cast<const v1::Vec3&>(message);
      out.add(bits_of(v.x()), bits_of(v.y()), bits_of(v.z()));
      return;
    }
    for (const Field* field : fields_set_in(message)) {
      // Writers differ in whether they spell out a keyframe's time of 0.
      if (field->name() == "time" &&
          message.GetDescriptor() == v1::Motion::Keyframe::descriptor() &&
          message.GetReflection()->GetDouble(message, field) == 0) {
        continue;
      }
      const bool is_unordered = field->is_map() || field->name() == "hitboxes";
      Hash sum = 0;
      for_each_value(message, *field, [&](const FieldValue& value) {
        if (is_unordered) {
          sum += (*this)(value.message());
        } else {
          put(value, out.add(static_cast<std::uint64_t>(field->number())));
        }
      });
      out.add(sum);
    }
    out.add(std::uint64_t{0});
  }

  void put(const FieldValue& value, Encoder& out) const {
    const auto& [owner, field, index] = value;
    switch (field.cpp_type()) {
      case Field::CPPTYPE_MESSAGE:
        put(value.message(), out);
        break;
      case Field::CPPTYPE_STRING:
        if (field.name() == "file") {
          const auto mesh =
              files_.find(value.text());  // One that is always overridden is not read.
          out.add(mesh != files_.end() ? mesh->second : 0);
        } else {
          out.add(std::string_view(value.text()));
        }
        break;
      case Field::CPPTYPE_DOUBLE:
        out.add(bits_of(value.number()));
        break;
      case Field::CPPTYPE_BOOL:
        out.add(static_cast<std::uint64_t>(value.reflection().GetBool(owner, &field)));
        break;
      case Field::CPPTYPE_ENUM:
        out.add(static_cast<std::uint64_t>(value.enum_number()));
        break;
      default:
        out.add(static_cast<std::uint64_t>(value.number()));
    }
  }

  std::map<std::string, Hash> files_;
};

}  // namespace projsim
