// Changes one field of a scenario for one run, as `--set` does.
#include <fmt/format.h>
#include <google/protobuf/util/field_mask_util.h>
#include <projsim/queries.h>

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "io/core/numbers.h"
#include "io/file/text.h"
#include "io/scenario/inheritance.h"

namespace projsim {
namespace {

std::deque<std::string> split_path(std::string_view path) {
  std::deque<std::string> steps;
  while (!path.empty()) {
    const bool is_bracketed = path.starts_with('[');
    const std::size_t end =
        std::min(is_bracketed ? path.find(']') : path.find_first_of(".["), path.size());
    steps.emplace_back(path.substr(0, end).substr(is_bracketed ? 1 : 0));
    path.remove_prefix(std::min(end + (is_bracketed ? 1 : 0), path.size()));
    path.remove_prefix(path.starts_with('.') ? 1 : 0);
  }
  return steps;
}

Diagnostics diagnostics_for(const Documents& documents) {
  Diagnostics diagnostics;
  for (const auto& document : documents.all) {
    diagnostics.add(*document);
  }
  return diagnostics;
}

class Assignment {
 public:
  Assignment(Documents& documents, const std::string& path)
      : path_(path),
        steps_(split_path(path)),
        ignored_(diagnostics_for(documents)),
        catalog_(documents, ignored_) {
    for (const auto& document : documents.all) {
      owners_.push_back(&document->scenario());
    }
    if (catalog_.is_external && !steps_.empty() && steps_.front() == "params") {
      steps_.emplace_front("external");
    }
  }

  void apply(const std::string& value) {
    while (true) {
      const Field& field = take_field();
      if (field.name() == "imports") {
        fail("the imports have already been read", "write a scenario for each set of imports");
      }
      if (field.is_map()) {
        const std::string key = take_step(field);
        if (field.name() == "stats") {
          require_stat(field, key);
        }
        const bool is_text = field.message_type()->map_value()->cpp_type() == Field::CPPTYPE_STRING;
        merge(field,
              fmt::format("{{ key: {} value: {} }}", quote(key), is_text ? quoted(value) : value),
              value);
        return;
      }
      if (steps_.empty()) {
        set(field, value);
        return;
      }
      if (field.message_type() == nullptr) {
        fail(fmt::format("{} has no fields of its own, so set its whole value",
                         std::string(field.name())));
      }
      copy_inherited(field);
      field.is_repeated() ? enter_list(field) : enter(field);
    }
  }

 private:
  [[noreturn]] void fail(const std::string& message, const std::string& hint = {}) const {
    throw std::runtime_error(
        fmt::format("cannot set {}: {}", printable(path_),
                    Problem{.message = message, .hint = hint}.message_and_hint()));
  }

  static std::string quoted(const std::string& text) {
    return text.starts_with('"') || text.starts_with('\'') || text.starts_with('[') ? text
                                                                                    : quote(text);
  }

  std::string take_step(const Field& within) {
    if (steps_.empty()) {
      fail(fmt::format("the path must continue after {}, to choose one of its entries",
                       std::string(within.name())));
    }
    std::string step = std::move(steps_.front());
    steps_.pop_front();
    return step;
  }

  const Field& take_field() {
    const auto& type = *owners_.front()->GetDescriptor();
    const std::string name = steps_.empty() ? "" : steps_.front();
    const Field* field = type.FindFieldByName(name);
    if (field == nullptr) {
      const bool is_in_world = &type == v1::Scenario::descriptor() &&
                               v1::World::descriptor()->FindFieldByName(name) != nullptr;
      fail(name.empty() ? "the path must end in the name of a field"
                        : fmt::format("{} has no field {}", std::string(type.name()), quote(name)),
           is_in_world ? "start with world." + name : suggest(name, field_names(type)));
    }
    steps_.pop_front();
    return *field;
  }

  /// Refuses a stat that the owner lacks, since a new stat could have no effect.
  void require_stat(const Field& stats, const std::string& name) const {
    std::vector<std::string> names;
    for_each_value(resolved_ != nullptr ? *resolved_ : *owners_.front(), stats,
                   [&](const FieldValue& entry) { names.push_back(entry.key()); });
    if (std::find(names.begin(), names.end(), name) == names.end()) {
      std::sort(names.begin(), names.end());
      fail("there is no stat " + quote(name), suggest(name, names));
    }
  }

  /// Copies an inherited list or vector into the owner, since setting a part would replace it
  /// whole. Fails if another member of the field's oneof is set.
  void copy_inherited(const Field& field) {
    Message& owner = *owners_.front();
    const Message& with_inherited = resolved_ != nullptr ? *resolved_ : owner;
    const auto* kinds = field.real_containing_oneof();
    if (const Field* other =
            kinds != nullptr
                ? with_inherited.GetReflection()->GetOneofFieldDescriptor(with_inherited, kinds)
                : nullptr;
        other != nullptr && other != &field) {
      fail(fmt::format("the scenario sets {} there, and not {}", std::string(other->name()),
                       std::string(field.name())));
    }
    if (resolved_ != nullptr && !is_set(owner, field) &&
        (field.is_repeated() || field.message_type() == v1::Vec3::descriptor())) {
      google::protobuf::FieldMask mask;
      mask.add_paths(std::string(field.name()));
      google::protobuf::util::FieldMaskUtil::MergeMessageTo(*resolved_, mask, {}, &owner);
    }
  }

  /// Narrows the owners to those that set `field`, or else to the scenario's own.
  void keep_owners_of(const Field& field) {
    Message* first = owners_.front();
    std::erase_if(owners_, [&](const Message* owner) { return !is_set(*owner, field); });
    if (owners_.empty()) {
      owners_ = {first};
    }
  }

  void enter(const Field& field) {
    keep_owners_of(field);
    for (Message*& owner : owners_) {
      owner = owner->GetReflection()->MutableMessage(owner, &field);
    }
    resolved_ = resolved_ != nullptr ? &FieldValue{*resolved_, field}.message()
                                     : resolved_of(*owners_.front());
  }

  /// If `step` is the start of a name that has dots, such as "Magnum .44", takes the rest of it.
  void join_dotted_name(std::string& step, const std::vector<std::string>& names) {
    std::string joined = step;
    for (auto next = steps_.begin(); next != steps_.end() && !has(names, step);) {
      joined += '.' + *next++;
      if (has(names, joined)) {
        step = joined;
        steps_.erase(steps_.begin(), next);
        return;
      }
    }
  }

  void enter_list(const Field& list) {
    std::string step = take_step(list);
    std::vector<Message*> items;
    for (Message* owner : owners_) {
      for (int i = 0; i < owner->GetReflection()->FieldSize(*owner, &list); ++i) {
        items.push_back(owner->GetReflection()->MutableRepeatedMessage(owner, &list, i));
      }
    }
    std::vector<std::string> labels(items.size());
    std::transform(items.begin(), items.end(), labels.begin(),
                   [](const Message* item) { return label_of(*item); });
    join_dotted_name(step, labels);
    owners_.clear();
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (labels[i] == step) {
        owners_.push_back(items[i]);
      }
    }
    const std::size_t index = parse_integer<std::size_t>(step).value_or(items.size());
    if (owners_.empty() && index < items.size()) {
      owners_ = {items[index]};
    } else if (owners_.size() != 1) {
      fail(fmt::format("{} has {} {}", std::string(list.name()),
                       owners_.empty() ? "no" : "more than one", quote(step)),
           owners_.empty() ? suggest(step, labels)
                           : fmt::format("give an index, counting from 0, as in {}[0].{}",
                                         std::string(list.name()), step));
    } else if (list.message_type()->FindFieldByName("name") == nullptr &&
               (steps_.empty() ||
                list.message_type()->FindFieldByName(steps_.front()) == nullptr)) {
      steps_.push_front(step);  // The step named the item's kind, which is also its next field.
    }
    resolved_ = resolved_of(*owners_.front());
  }

  /// Returns a definition with what it inherits, and null for any other message.
  const Message* resolved_of(const Message& message) {
    if (message.GetDescriptor() == v1::Projectile::descriptor()) {
      return &projectiles_[static_cast<const v1::Projectile&>(message)];
    }
    if (message.GetDescriptor() == v1::Launcher::descriptor()) {
      return &launchers_[static_cast<const v1::Launcher&>(message)];
    }
    return message.GetDescriptor() == v1::Actor::descriptor()
               ? &actors_[static_cast<const v1::Actor&>(message)]
               : nullptr;
  }

  void set(const Field& field, const std::string& value) {
    // A top-level field is set in the scenario itself, since an import's seed is ignored. It is
    // also set in each import that has it, since tick rates must agree.
    Message* first = owners_.front();
    keep_owners_of(field);
    if (owners_.front() != first && first->GetDescriptor() == v1::Scenario::descriptor()) {
      owners_.push_back(first);
    }
    for (Message* owner : owners_) {
      owner->GetReflection()->ClearField(owner, &field);
    }
    merge(field, field.cpp_type() == Field::CPPTYPE_STRING ? quoted(value) : value, value);
  }

  void merge(const Field& field, const std::string& text, const std::string& value) {
    const std::unique_ptr<Message> given(owners_.front()->New());
    if (const auto problem = parse_fragment(std::string(field.name()) + ": " + text, *given)) {
      fail(fmt::format("{} is not a valid value: {}", quote(value), problem->message),
           problem->hint);
    }
    if (fields_set_in(*given).size() > 1) {
      fail(fmt::format("{} is not a valid value: it sets another field too", quote(value)),
           "give each field its own --set");
    }
    for (Message* owner : owners_) {
      overlay(*owner, *given);
    }
  }

  const std::string& path_;
  std::deque<std::string> steps_;
  Diagnostics ignored_;  ///< The load that follows reports the same problems.
  Catalog catalog_;
  Inheritance<v1::Projectile> projectiles_{{&catalog_.projectiles}, ignored_};
  Inheritance<v1::Launcher> launchers_{{&catalog_.launchers}, ignored_};
  Inheritance<v1::Actor> actors_{{&catalog_.actor_types, &catalog_.actors}, ignored_};
  /// The messages that own the next field. There is one for each file until the path picks a file.
  std::vector<Message*> owners_;
  const Message* resolved_ = nullptr;  ///< The owner with what it inherits, if it inherits.
};

/// The settings that a built-in library's numbers are written for.
struct PresetSettings {
  const Document& preset;
  double tick_rate = preset.scenario().tick_rate();
  std::optional<Direction> up = to_direction(preset.scenario().world().up());
};

}  // namespace

void assign(Documents& documents, const std::string& path, const std::string& value) {
  std::vector<PresetSettings> presets;
  for (std::size_t i = 1; i < documents.all.size(); ++i) {
    if (to_string(documents.all[i]->path()).starts_with(kBuiltinPrefix)) {
      presets.push_back({*documents.all[i]});
    }
  }
  Assignment(documents, path).apply(value);
  // `--set` may not override a preset's tick rate or up direction, just as a file may not.
  for (const PresetSettings& before : presets) {
    const PresetSettings after{before.preset};
    if (after.tick_rate != before.tick_rate || after.up != before.up) {
      throw std::runtime_error(
          fmt::format("cannot set {} to {}: the preset {} works only with {}", printable(path),
                      printable(value), to_string(before.preset.path()),
                      after.up != before.up ? "its own up direction"
                                            : fmt::format("a tick_rate of {}", before.tick_rate)));
    }
  }
}

}  // namespace projsim
