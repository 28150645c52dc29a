#include "cli/review/unreached.h"

#include <algorithm>
#include <tuple>

#include "cli/review/field_changes.h"

namespace projsim {
namespace {

bool names_material(const Message& message, const std::string& name) {
  bool found = false;
  for_each_value(message, [&](const FieldValue& value) {
    if (value.field.message_type() != nullptr) {
      found = found || names_material(value.message(), name);
    } else if (value.field.cpp_type() == Field::CPPTYPE_STRING && value.field.name() != "name") {
      found = found || value.text() == name;
    }
  });
  return found;
}

}  // namespace

bool reaches(const ScenarioSource& source, const Definition& definition) {
  if (!source.fingerprints) {
    return true;  // An invalid scenario is an error already, and what it would use is unknown.
  }
  if (source.is_library) {
    return false;
  }
  // The world's fingerprint covers even the materials that nothing is made of. A level or a
  // schematic may name a material in its own file.
  if (definition.kind == "material" && source.assets.empty()) {
    return std::any_of(source.documents.begin(), source.documents.end(), [&](const auto& document) {
      return names_material(document->scenario(), definition.name);
    });
  }
  return source.fingerprints->contains(definition.input);
}

void UnreachedChanges::add_old(const ScenarioSource& source) {
  for (const auto& [key, definition] : in_changed_files(source)) {
    old_.emplace(key, definition);
    if (definition.document == source.documents.front() && reaches(source, definition)) {
      old_private_.insert(key);
    }
  }
}

void UnreachedChanges::add_new(const ScenarioSource& source) {
  new_.merge(in_changed_files(source));
}

void UnreachedChanges::add_uses(const ScenarioSource& source) {
  for (const auto& [key, definition] : in_changed_files(source)) {
    if (!reached_.contains(key) && reaches(source, definition)) {
      reached_.insert(key);
    }
  }
}

std::vector<FieldChange> UnreachedChanges::list() const {
  std::vector<FieldChange> all;
  for (const auto& [key, definition] : new_) {
    if (reached_.contains(key)) {
      continue;
    }
    std::vector<FieldChange> changes =
        compare_definitions(old_.contains(key) ? &old_.at(key) : nullptr, &definition);
    // A definition that is new to its file may have moved from another.
    for (auto other = old_.lower_bound({key.first, {}});
         !old_.contains(key) && !changes.empty() && other != old_.end() &&
         other->first.first == key.first;
         ++other) {
      changes = compare_definitions(&other->second, &definition);
    }
    all.insert(all.end(), changes.begin(), changes.end());
  }
  std::stable_sort(all.begin(), all.end(), [](const FieldChange& a, const FieldChange& b) {
    return std::tie(a.place.file, a.place.line) < std::tie(b.place.file, b.place.line);
  });
  return all;
}

std::vector<FieldChange> UnreachedChanges::list_removed() const {
  std::vector<FieldChange> all;
  std::map<Path, std::optional<ScenarioSource>> files;
  for (const auto& [key, definition] : old_) {
    const auto& [name, file] = key;
    bool is_kept = old_private_.contains(key) || new_.contains(key);
    for (auto other = new_.lower_bound({name, {}});
         other != new_.end() && other->first.first == name; ++other) {
      is_kept = is_kept || !old_.contains(other->first);  // It has moved to that file.
    }
    if (!is_kept && std::filesystem::exists(file)) {
      // The file may still have it, and be invalid or no longer imported.
      if (!files.contains(file)) {
        files[file] = read_source(file, read_file);
      }
      const std::optional<ScenarioSource>& source = files[file];
      is_kept = !source || source->definitions.contains(name);
    }
    if (!is_kept) {
      all.push_back(compare_definitions(&definition, nullptr).front());
    }
  }
  return all;
}

std::map<UnreachedChanges::Key, Definition> UnreachedChanges::in_changed_files(
    const ScenarioSource& source) const {
  std::map<const Document*, Path> changed;
  for (const auto& document : source.documents) {
    if (branch_.has_changed(document->path())) {
      changed[document.get()] = canonical_path(document->path());
    }
  }
  std::map<Key, Definition> found;
  for (const auto& [name, definition] : source.definitions) {
    if (const auto file = look_up(changed, definition.document.get())) {
      found.emplace(Key{name, *file}, definition);
    }
  }
  return found;
}

}  // namespace projsim
