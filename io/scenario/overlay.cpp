#include "io/scenario/overlay.h"

#include <fmt/format.h>
#include <projsim/v1/vector.pb.h>

#include <array>
#include <utility>

#include "io/file/suggest.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Fields that would be a oneof if protobuf allowed a list in one.
struct Alternatives {
  std::string_view type;
  std::string_view one;
  std::string_view other;
};

constexpr std::array kAlternatives{
    Alternatives{"Actor", "shape", "hitboxes"},
    Alternatives{"Motion", "velocity", "keyframes"},
    Alternatives{"Launcher", "direction", "aim"},
    Alternatives{"Fire", "direction", "aim"},
    Alternatives{"Launcher", "direction", "facing"},
    Alternatives{"Launcher", "facing", "aim"},
    Alternatives{"Fire", "direction", "facing"},
    Alternatives{"Fire", "facing", "aim"},
    Alternatives{"Strike", "direction", "facing"},
    Alternatives{"Facing", "yaw", "side"},
    Alternatives{"Facing", "pitch", "side"},
    Alternatives{"Rolling", "align_to_ground", "rotation"},
    Alternatives{"Type", "like", "boxes"},
    Alternatives{"Mesh", "file", "vertices"},
    Alternatives{"Mesh", "file", "indices"},
    Alternatives{"Expectation", "count", "count_range"},
};

bool is_replaced_whole(const Field& field) {
  return field.is_repeated() ? !field.is_map() : field.message_type() == v1::Vec3::descriptor();
}

/// Removes from `base` what protobuf's own merge would otherwise add to.
void make_way(Message& base, const Message& top) {
  const auto& reflection = *base.GetReflection();
  for (const Field* field : fields_set_in(top)) {
    while (const Field* alternative = find_alternative(base, *field)) {
      reflection.ClearField(&base, alternative);
    }
    if (is_replaced_whole(*field)) {
      reflection.ClearField(&base, field);
    } else if (field->message_type() != nullptr && !field->is_map() && is_set(base, *field)) {
      make_way(*reflection.MutableMessage(&base, field), reflection.GetMessage(top, field));
    }
  }
}

std::pair<std::string, std::optional<std::string_view>> split_first(std::string_view path) {
  const std::size_t dot = path.find('.');
  return {std::string(path.substr(0, dot)),
          dot == std::string_view::npos ? std::nullopt : std::optional(path.substr(dot + 1))};
}

void erase_key(Message& message, const Field& map, std::string_view key) {
  const auto& reflection = *message.GetReflection();
  for (int i = reflection.FieldSize(message, &map); i-- > 0;) {
    if (FieldValue{FieldValue{message, map, i}.message(), *map.message_type()->map_key()}.text() ==
        key) {
      reflection.SwapElements(&message, &map, i, reflection.FieldSize(message, &map) - 1);
      reflection.RemoveLast(&message, &map);
    }
  }
}

}  // namespace

void overlay(Message& base, const Message& top) {
  make_way(base, top);
  base.MergeFrom(top);
}

std::vector<const Field*> alternatives_to(const Field& field) {
  std::vector<const Field*> rivals;
  const auto& type = *field.containing_type();
  for (const auto& [type_name, one, other] : kAlternatives) {
    if (type.name() == type_name && (field.name() == one || field.name() == other)) {
      rivals.push_back(type.FindFieldByName(std::string(field.name() == one ? other : one)));
    }
  }
  return rivals;
}

const Field* find_alternative(const Message& message, const Field& field) {
  for (const Field* rival : alternatives_to(field)) {
    if (is_set(message, *rival)) {
      return rival;
    }
  }
  return nullptr;
}

void clear_path(Message& message, std::string_view path) {
  const auto [name, rest] = split_first(path);
  const Field* field = message.GetDescriptor()->FindFieldByName(name);
  if (field == nullptr || !is_set(message, *field)) {
    return;
  }
  if (!rest) {
    message.GetReflection()->ClearField(&message, field);
  } else if (field->is_map()) {
    erase_key(message, *field, *rest);
  } else if (!field->is_repeated() && field->message_type() != nullptr) {
    clear_path(*message.GetReflection()->MutableMessage(&message, field), *rest);
  }
}

std::optional<BadPath> check_path(const google::protobuf::Descriptor& type, std::string_view path) {
  const auto [name, rest] = split_first(path);
  const Field* field = type.FindFieldByName(name);
  if (field == nullptr) {
    return BadPath{fmt::format("{} has no field {}", std::string(type.name()), quote(name)),
                   suggest(name, field_names(type))};
  }
  if (name == "name" || name == "extends" || name == "clear") {
    return BadPath{name + " is not inherited", ""};
  }
  if (!rest || field->is_map()) {
    return std::nullopt;
  }
  if (field->is_repeated() || field->message_type() == nullptr) {
    return BadPath{name + " can only be cleared whole", ""};
  }
  return check_path(*field->message_type(), *rest);
}

}  // namespace projsim
