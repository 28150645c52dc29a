#include "io/scenario/inheritance.h"

#include <fmt/format.h>

#include <memory>
#include <unordered_map>

#include "io/file/text.h"

namespace projsim {
namespace {

using Alternatives = std::unordered_map<const Field*, std::vector<const Field*>>;

/// Lists the pairs of fields that exclude each other, though the schema has no oneof for them.
Alternatives list_alternatives() {
  Alternatives all;
  const auto add = [&](const MessageType* type, const char* one, const char* other) {
    all[type->FindFieldByName(one)].push_back(type->FindFieldByName(other));
    all[type->FindFieldByName(other)].push_back(type->FindFieldByName(one));
  };
  add(v1::Actor::descriptor(), "shape", "hitboxes");
  add(v1::Actor::descriptor(), "friction", "drag");
  add(v1::Damage::descriptor(), "critical_multiplier", "critical_roll");
  add(v1::Gliding::descriptor(), "seconds", "steering");
  add(v1::Motion::descriptor(), "velocity", "keyframes");
  add(v1::Motion::descriptor(), "velocity", "loop");
  for (const char* other : {"velocity", "keyframes", "loop"}) {
    add(v1::Motion::descriptor(), "strafe", other);
  }
  add(v1::Damage::Falloff::descriptor(), "least", "least_amount");
  for (const char* linear : {"start", "end", "least", "least_amount"}) {
    add(v1::Damage::Falloff::descriptor(), "steps", linear);
  }
  add(v1::Expectation::descriptor(), "percentile", "share_of_runs");
  for (const auto* type : {v1::Launcher::descriptor(), v1::Command::Fire::descriptor()}) {
    add(type, "direction", "aim");
    add(type, "direction", "facing");
    add(type, "facing", "aim");
  }
  for (const char* other : {"direction", "aim", "facing"}) {
    add(v1::Command::Fire::descriptor(), "velocity", other);
  }
  add(v1::Command::Pose::descriptor(), "actor", "solid");
  add(v1::Command::Pose::descriptor(), "hitboxes", "packed_hitboxes");
  add(v1::Command::Create::descriptor(), "shape", "hitboxes");
  add(v1::Command::Create::descriptor(), "like", "actor");
  add(v1::Command::Strike::descriptor(), "direction", "facing");
  add(v1::Facing::descriptor(), "yaw", "side");
  add(v1::Facing::descriptor(), "pitch", "side");
  add(v1::Rolling::descriptor(), "align_to_ground", "rotation");
  add(v1::Shape::Voxels::Type::descriptor(), "like", "boxes");
  add(v1::Shape::Mesh::descriptor(), "file", "vertices");
  add(v1::Shape::Mesh::descriptor(), "file", "indices");
  add(v1::Shape::HeightField::descriptor(), "file", "heights");
  add(v1::Expectation::descriptor(), "count", "count_range");
  using Command = v1::Command;
  for (const auto* type :
       {v1::Solid::descriptor(), v1::Actor::descriptor(), v1::Actor::Hitbox::descriptor(),
        v1::Volume::descriptor(), v1::Level::descriptor(), v1::Motion::Keyframe::descriptor(),
        Command::Respawn::descriptor(), Command::Move::descriptor(), Command::Pose::descriptor(),
        Command::Pose::Hitbox::descriptor(), Command::Create::descriptor()}) {
    add(type, "rotation", "quaternion");
  }
  for (const auto* type : {v1::Solid::descriptor(), v1::Actor::descriptor(),
                           v1::Volume::descriptor(), v1::Level::NodeRule::descriptor()}) {
    add(type, "layer", "layer_mask");
  }
  add(v1::Filter::descriptor(), "layers", "layer_mask");
  add(v1::Launcher::descriptor(), "layers", "layer_mask");
  return all;
}

bool is_replaced_whole(const Field& field) {
  return field.is_repeated() ? !field.is_map() : field.message_type() == v1::Vec3::descriptor();
}

/// Removes from `base` what protobuf's own merge would otherwise add to.
void clear_replaced(Message& base, const Message& top) {
  const auto& reflection = *base.GetReflection();
  for (const Field* field : fields_set_in(top)) {
    while (const Field* alternative = find_alternative(base, *field)) {
      reflection.ClearField(&base, alternative);
    }
    if (is_replaced_whole(*field)) {
      reflection.ClearField(&base, field);
    } else if (field->message_type() != nullptr && !field->is_map() && is_set(base, *field)) {
      clear_replaced(*reflection.MutableMessage(&base, field), reflection.GetMessage(top, field));
    }
  }
}

/// Returns what follows the field's name in the paths that start with it, or nothing if none does.
std::optional<Paths> paths_below(const Field& field, const Paths& paths) {
  const std::string_view name = field.name();
  std::optional<Paths> below;
  for (const std::string& path : paths) {
    if (path == name || path.starts_with(std::string(name) + '.')) {
      below = below.value_or(Paths());
      below->push_back(path.substr(std::min(name.size() + 1, path.size())));
    }
  }
  return below;
}

/// Several callbacks may have one name, and several processors one kind. So one of those that gives
/// its `on` matches only an item with the same.
bool has_same_trigger(const Message& inherited, const Message& item) {
  if (item.GetDescriptor() == v1::Callback::descriptor()) {
    const auto& callback = static_cast<const v1::Callback&>(item);
    return !callback.has_on() || callback.on() == static_cast<const v1::Callback&>(inherited).on();
  }
  if (item.GetDescriptor() == v1::Processor::descriptor()) {
    const auto& on = static_cast<const v1::Processor&>(item).on();
    const auto& other = static_cast<const v1::Processor&>(inherited).on();
    return on.empty() || std::equal(on.begin(), on.end(), other.begin(), other.end());
  }
  return true;
}

/// Finds the items of an inherited list that a merged item changes.
class InheritedItems {
 public:
  InheritedItems(const Message& base, const Field& list) : base_(base), list_(list) {
    if (has_named_items(list) || list.message_type() == v1::Processor::descriptor()) {
      for_each_value(base, list, [&](const FieldValue& item) {
        places_.emplace(label_of(item.message()), item.index);
      });
    }
  }

  /// Returns their indices.
  std::vector<int> matching(const Message& item) const {
    std::vector<int> found;
    for (auto [one, end] = places_.equal_range(label_of(item)); one != end; ++one) {
      if (has_same_trigger(FieldValue{base_, list_, one->second}.message(), item)) {
        found.push_back(one->second);
      }
    }
    return found;
  }

  std::vector<std::string> labels() const {
    std::vector<std::string> all;
    for (auto one = places_.begin(); one != places_.end(); one = places_.upper_bound(one->first)) {
      all.push_back(one->first);
    }
    return all;
  }

 private:
  const Message& base_;
  const Field& list_;
  std::multimap<std::string, int> places_;
};

/// Merges the messages of a list into those of `base`. `below` has the paths to merge within each.
void merge_items(Message& base, const Message& top, const Field& list, const Paths& below) {
  const auto& reflection = *base.GetReflection();
  const InheritedItems inherited(base, list);
  for_each_value(top, list, [&](const FieldValue& item) {
    const std::vector<int> matches = inherited.matching(item.message());
    for (const int index : matches) {
      overlay(*reflection.MutableRepeatedMessage(&base, &list, index), item.message(), below);
    }
    if (matches.empty()) {
      reflection.AddMessage(&base, &list)->CopyFrom(item.message());
    }
  });
}

/// An action with no processors can only have been meant to change an inherited one.
bool is_empty_action(const Message& item) {
  return item.GetDescriptor() == v1::Action::descriptor() && !is_set(item, "processors");
}

void warn_of_dropped_items(const InheritedItems& inherited, const Message& top, const Field& list,
                           const std::string& path, Diagnostics& diagnostics) {
  const std::vector<std::string> labels = inherited.labels();
  std::set<std::string> dropped(labels.begin(), labels.end());
  for_each_value(top, list, [&](const FieldValue& item) {
    if (!is_empty_action(item.message())) {
      dropped.erase(label_of(item.message()));
    }
  });
  if (!dropped.empty()) {
    const std::string whole = path + std::string(list.name());
    diagnostics.warn(
        {top, std::string(list.name())},
        fmt::format("this definition's {} replace the inherited ones, and so drop {}{}",
                    std::string(list.name()), quote(*dropped.begin()),
                    dropped.size() > 1 ? fmt::format(" and {} more", dropped.size() - 1) : ""),
        fmt::format("to keep them, add merge: {}; to drop them, add clear: {}", quote(whole),
                    quote(path.empty() ? whole : path + label_of(top))));
  }
}

/// Removes a map's entry by its key, or a list's items by their name.
void erase_named(Message& message, const Field& field, std::string_view name) {
  const auto& reflection = *message.GetReflection();
  int kept = 0;
  for (int i = 0; i < reflection.FieldSize(message, &field); ++i) {
    const FieldValue item{message, field, i};
    if ((field.is_map() ? item.key() : label_of(item.message())) != name) {
      reflection.SwapElements(&message, &field, i, kept++);
    }
  }
  while (reflection.FieldSize(message, &field) > kept) {
    reflection.RemoveLast(&message, &field);
  }
}

}  // namespace

std::string label_of(const Message& item) {
  const auto& type = *item.GetDescriptor();
  if (const Field* name = type.FindFieldByName("name")) {
    return FieldValue{item, *name}.text();
  }
  const auto* kinds = type.FindOneofByName("kind");
  const Field* kind =
      kinds != nullptr ? item.GetReflection()->GetOneofFieldDescriptor(item, kinds) : nullptr;
  return kind != nullptr ? std::string(kind->name()) : "";
}

bool has_named_items(const Field& field) {
  return field.is_repeated() && field.message_type() != nullptr &&
         field.message_type()->FindFieldByName("name") != nullptr;
}

void overlay(Message& base, const Message& top, const Paths& merged) {
  if (merged.empty()) {
    clear_replaced(base, top);
    base.MergeFrom(top);
    return;
  }
  // Protobuf's own merge adds to a list, so it serves for the lists that are not of messages.
  const auto& reflection = *base.GetReflection();
  const std::unique_ptr<Message> replacing(top.New());
  replacing->CopyFrom(top);
  const std::unique_ptr<Message> adding(top.New());
  for (const Field* field : fields_set_in(top)) {
    const std::optional<Paths> below = paths_below(*field, merged);
    if (!below || !is_set(base, *field) || field->is_map()) {
      continue;
    }
    if (field->message_type() == nullptr) {
      reflection.SwapFields(replacing.get(), adding.get(), {field});
      continue;
    }
    if (field->is_repeated()) {
      merge_items(base, top, *field, *below);
    } else {
      overlay(*reflection.MutableMessage(&base, field), reflection.GetMessage(top, field), *below);
    }
    reflection.ClearField(replacing.get(), field);
  }
  overlay(base, *replacing);
  base.MergeFrom(*adding);
}

void warn_of_list_slips(const Message& base, const Message& top, const Paths& merged,
                        Diagnostics& diagnostics, const std::string& path) {
  for (const char* name : {"callbacks", "action_sets", "actions", "modes", "processors"}) {
    const Field* list = top.GetDescriptor()->FindFieldByName(name);
    if (list == nullptr || !is_set(top, *list)) {
      continue;
    }
    const InheritedItems inherited(base, *list);
    const std::optional<Paths> below = paths_below(*list, merged);
    if (!below) {
      warn_of_dropped_items(inherited, top, *list, path, diagnostics);
      continue;
    }
    for_each_value(top, *list, [&](const FieldValue& value) {
      const Message& item = value.message();
      const std::vector<int> matches = inherited.matching(item);
      if (!matches.empty()) {
        warn_of_list_slips(FieldValue{base, *list, matches.front()}.message(), item, *below,
                           diagnostics, path + name + '.');
      } else if (is_empty_action(item)) {
        const bool has_sets = path.empty() && is_set(base, "action_sets");
        diagnostics.warn(
            {item}, quote(label_of(item)) + " matches no inherited action, and has no processors",
            has_sets
                ? R"(for one in a set, write it in that set, and add merge: "action_sets.actions")"
                : suggest(label_of(item), inherited.labels()));
      }
    });
  }
}

const Field* find_alternative(const Message& message, const Field& field) {
  static const Alternatives kAlternatives = list_alternatives();
  for (const Field* other : look_up(kAlternatives, &field).value_or(std::vector<const Field*>())) {
    if (is_set(message, *other)) {
      return other;
    }
  }
  return nullptr;
}

void clear_path(Message& message, std::string_view path) {
  const std::size_t dot = path.find('.');
  const Field* field = message.GetDescriptor()->FindFieldByName(std::string(path.substr(0, dot)));
  if (field == nullptr || !is_set(message, *field)) {
    return;
  }
  if (dot == std::string_view::npos) {
    message.GetReflection()->ClearField(&message, field);
  } else if (field->is_map() || has_named_items(*field)) {
    erase_named(message, *field, path.substr(dot + 1));
  } else if (!field->is_repeated() && field->message_type() != nullptr) {
    clear_path(*message.GetReflection()->MutableMessage(&message, field), path.substr(dot + 1));
  }
}

}  // namespace projsim
