#include "cli/review/field_changes.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "cli/review/pairing.h"
#include "io/log/values.h"
#include "io/scenario/inheritance.h"

namespace projsim {
namespace {

/// Removes "[2]" or `["reload"]` from the front of `path`, and returns the index of that item.
std::optional<int> take_index(std::string_view& path, const Message& owner, const Field& list) {
  const int size = owner.GetReflection()->FieldSize(owner, &list);
  if (!path.starts_with("[\"")) {
    const std::size_t end = path.find(']');
    const std::optional<int> index = parse_integer<int>(path.substr(1, end - 1));
    path.remove_prefix(end + 1);
    return index && *index < size ? index : std::nullopt;
  }
  for (int index = 0; index < size; ++index) {
    const FieldValue key{FieldValue{owner, list, index}.message(), *list.message_type()->field(0)};
    if (const std::string label = '[' + quote(key.text()) + ']'; path.starts_with(label)) {
      path.remove_prefix(label.size());
      return index;
    }
  }
  return std::nullopt;
}

/// Turns a path of `compare_messages`, in which items go by name, into one for
/// `Document::place_of`, in which they go by index. It stops at the first step that is not written.
/// Each step of the result has a dot in front.
std::string written_path(const Message& root, std::string_view path) {
  std::string written;
  for (const Message* owner = &root; owner != nullptr && !path.empty();) {
    const std::string name(path.substr(0, path.find_first_of(".[")));
    path.remove_prefix(name.size());
    const Field& field = *owner->GetDescriptor()->FindFieldByName(name);
    const std::optional<int> index = path.starts_with('[') ? take_index(path, *owner, field) : 0;
    if (!index || !is_set(*owner, field)) {
      break;
    }
    written += '.' + path_step(field, *index);
    owner =
        field.message_type() != nullptr ? &FieldValue{*owner, field, *index}.message() : nullptr;
    path.remove_prefix(path.starts_with('.') ? 1 : 0);
  }
  return written;
}

/// Compares two messages, but not the items of a list whose length changed, since those have
/// shifted.
std::vector<MessageDifference> edits_between(const Message& before, const Message& after) {
  std::vector<MessageDifference> edits;
  for (MessageDifference& edit : compare_messages(before, after)) {
    // A list's length is the only difference that has others below its path.
    if (edits.empty() || !edit.path.starts_with(edits.back().path + '[')) {
      edits.push_back(std::move(edit));
    }
  }
  return edits;
}

std::array<std::string, 2> values_of_addition() {
  return {std::string(FieldChange::kAbsent), std::string(FieldChange::kPresent)};
}

std::array<std::string, 2> values_of_removal() {
  return {std::string(FieldChange::kPresent), std::string(FieldChange::kAbsent)};
}

/// Merges what a scenario's files say outside their lists, such as `tick_rate` and `world.air`.
v1::Scenario settings_of(const ScenarioSource& source) {
  v1::Scenario settings;
  for (const auto& document : source.documents) {
    v1::World world = document->scenario().world();
    for (const Field* field : fields_set_in(world)) {
      if (has_named_items(*field)) {
        v1::World::GetReflection()->ClearField(&world, field);
      }
    }
    settings.mutable_world()->MergeFrom(world);
    if (document->scenario().has_tick_rate()) {
      settings.set_tick_rate(document->scenario().tick_rate());
    }
  }
  const v1::Scenario& own = source.document().scenario();
  settings.set_seed(own.seed());
  if (own.has_max_ticks()) {
    settings.set_max_ticks(own.max_ticks());
  }
  *settings.mutable_external()->mutable_params() = own.external().params();
  return settings;
}

/// Collects the edits behind some of a scenario's fingerprints.
class SourceComparer {
 public:
  SourceComparer(const ScenarioSource& before, const ScenarioSource& after,
                 std::set<std::string> inputs)
      : before_(before), after_(after), inputs_(std::move(inputs)) {
    compare_all_definitions();
    compare_settings();
    if (inputs_.contains("timeline")) {
      compare_timelines();
    }
    compare_assets();
  }

  std::vector<FieldChange> changes;
  std::set<std::string> explained;  ///< The inputs that `changes` accounts for.

 private:
  void add(const std::string& input, FieldChange change) {
    if (inputs_.contains(input)) {
      changes.push_back(std::move(change));
      explained.insert(input);
    }
  }

  void compare_all_definitions() {
    const auto compare = [&](const std::string& input, const Definition* a, const Definition* b) {
      if (inputs_.contains(input)) {
        for (FieldChange& change : compare_definitions(a, b)) {
          add(input, std::move(change));
        }
      }
    };
    for (const auto& [key, definition] : after_.definitions) {
      const auto old = before_.definitions.find(key);
      compare(definition.input, old == before_.definitions.end() ? nullptr : &old->second,
              &definition);
      if (inherits_a_change(definition)) {
        explained.insert(definition.input);
      }
    }
    for (const auto& [key, definition] : before_.definitions) {
      if (!after_.definitions.contains(key)) {
        compare(definition.input, &definition, nullptr);
      }
    }
  }

  /// A fingerprint covers all that a definition inherits, so it changes with that of a base.
  bool inherits_a_change(const Definition& definition) const {
    bool found = false;
    for_each_value(*definition.message, [&](const FieldValue& value) {
      found = found || ((value.field.name() == "extends" || value.field.name() == "mixins") &&
                        inputs_.contains(definition.kind + ' ' + to_text(value.text())));
    });
    return found;
  }

  void compare_settings() {
    for (const auto& [path, key, values] :
         edits_between(settings_of(before_), settings_of(after_))) {
      // The setting is in whichever file writes most of its path.
      const Document* document = &after_.document();
      std::string written;
      for (const auto& other : after_.documents) {
        if (std::string longer = written_path(other->scenario(), path);
            longer.size() > written.size()) {
          document = other.get();
          written = std::move(longer);
        }
      }
      const bool is_seed_of_game = path == "seed" && after_.document().scenario().has_external();
      add(path.starts_with("world.")      ? "world"
          : path.starts_with("external.") ? "param " + to_text(key)
          : is_seed_of_game               ? "seed"
                                          : "settings",
          {.field = path, .values = values, .place = document->place_of(written.erase(0, 1))});
    }
  }

  void compare_timelines() {
    const auto& old_commands = before_.document().scenario().timeline();
    const auto& commands = after_.document().scenario().timeline();
    const auto [removed, added] = unmatched_items(old_commands, commands);
    const auto path_of = [](int index) { return fmt::format("timeline[{}]", index); };
    if (removed.size() == added.size()) {
      for (std::size_t i = 0; i < added.size(); ++i) {
        const std::string item = path_of(added[i]);
        for (const auto& edit : edits_between(old_commands[removed[i]], commands[added[i]])) {
          add("timeline", {.field = item + '.' + edit.path,
                           .values = edit.values,
                           .place = after_.document().place_of(
                               item + written_path(commands[added[i]], edit.path))});
        }
      }
      return;
    }
    for (const int index : removed) {
      add("timeline", {.field = path_of(index),
                       .values = values_of_removal(),
                       .place = {.file = input_name(after_.document().path())}});
    }
    for (const int index : added) {
      add("timeline", {.field = path_of(index),
                       .values = values_of_addition(),
                       .place = after_.document().place_of(path_of(index))});
    }
  }

  void compare_assets() {
    std::vector<std::string> with_assets;
    std::copy_if(inputs_.begin(), inputs_.end(), std::back_inserter(with_assets),
                 [](const std::string& input) {
                   return input == "world" || input == "inputs" || input.starts_with("level") ||
                          input.starts_with("actor_type ");
                 });
    for (const auto& [file, hash] : after_.assets) {
      if (!with_assets.empty() && look_up(before_.assets, file).value_or(hash) != hash) {
        changes.push_back(
            {.kind = "file", .name = to_string(file), .place = {.file = to_string(file)}});
        explained.insert(with_assets.begin(), with_assets.end());
      }
    }
  }

  const ScenarioSource& before_;
  const ScenarioSource& after_;
  std::set<std::string> inputs_;
};

}  // namespace

std::vector<FieldChange> compare_definitions(const Definition* before, const Definition* after) {
  if (after == nullptr) {
    return {{before->kind, before->name, "", values_of_removal(),
             Problem{.file = input_name(before->document->path())}}};
  }
  const auto change_to = [&](const std::string& field, const std::array<std::string, 2>& values) {
    return FieldChange{
        after->kind, after->name, field, values,
        after->document->place_of(after->path + written_path(*after->message, field))};
  };
  if (before == nullptr) {
    return {change_to("", values_of_addition())};
  }
  if (serialize(*before->message, Format::kBinary) == serialize(*after->message, Format::kBinary)) {
    return {};
  }
  std::vector<FieldChange> changes;
  for (const MessageDifference& edit : edits_between(*before->message, *after->message)) {
    changes.push_back(change_to(edit.path, edit.values));
  }
  // No value differs if a list was only reordered, or an empty message was added.
  return changes.empty() ? std::vector{change_to("", {})} : changes;
}

void add_field_changes(Cause& cause, const ScenarioSource& before, const ScenarioSource& after) {
  const auto agrees = [&](const ScenarioSource& source, std::size_t side,
                          const std::string& input) {
    const auto hash = look_up(cause.fingerprints.at(side), input);
    return hash && source.fingerprints && look_up(*source.fingerprints, input) == hash;
  };
  std::set<std::string> inputs;
  for (const std::string& input : cause.inputs) {
    if (agrees(before, 0, input) && agrees(after, 1, input)) {
      inputs.insert(input);
    }
  }
  SourceComparer comparer(before, after, inputs);
  cause.changes = std::move(comparer.changes);
  std::erase_if(cause.inputs, [&](const std::string& input) {
    return inputs.contains(input) && comparer.explained.contains(input);
  });
}

}  // namespace projsim
