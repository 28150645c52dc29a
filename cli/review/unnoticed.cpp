#include "cli/review/unnoticed.h"

#include <fmt/format.h>
#include <projsim/baked.h>

#include <algorithm>
#include <tuple>

#include "cli/review/field_changes.h"
#include "cli/review/unreached.h"
#include "io/scenario/load.h"

namespace projsim {
namespace {

std::string definition_key(const Path& file, const std::string& kind, const std::string& name) {
  return fmt::format("{}\n{} {}", to_string(canonical_path(file)), kind, name);
}

std::string definition_key(const FieldChange& change) {
  return definition_key(change.place.file, change.kind, change.name);
}

std::string edit_key(const FieldChange& change) {
  return definition_key(change) + '\n' + change.field;
}

/// Lists the edits behind the fingerprints that differ.
std::vector<FieldChange> edits_of(const ScenarioSource& before, const ScenarioSource& after) {
  if (!before.fingerprints || !after.fingerprints) {
    return {};
  }
  Cause cause{.fingerprints = {*before.fingerprints, *after.fingerprints}};
  for (const auto& [input, hash] : *after.fingerprints) {
    if (look_up(*before.fingerprints, input) != hash) {
      cause.inputs.push_back(input);
    }
  }
  add_field_changes(cause, before, after);
  return cause.changes;
}

/// Returns whether an edit is to what a scenario does, and not to the game that it tests.
bool is_in_script(const FieldChange& change) {
  return change.kind.empty() && (change.field.starts_with("timeline") || change.field == "seed" ||
                                 change.field == "max_ticks");
}

bool is_to_unused_definition(const FieldChange& change, const ScenarioSource& before,
                             const ScenarioSource& after) {
  const std::string key = change.kind + ' ' + change.name;
  const ScenarioSource& source = after.definitions.contains(key) ? after : before;
  return source.definitions.contains(key) && !reaches(source, source.definitions.at(key));
}

/// Drops the edits that only give a definition another name, or refer to it by that name.
void drop_renames(std::vector<FieldChange>& edits, const ScenarioSource& before,
                  const ScenarioSource& after) {
  for (const auto& [old_key, old] : before.definitions) {
    if (after.definitions.contains(old_key)) {
      continue;
    }
    for (const auto& [key, now] : after.definitions) {
      if (now.kind != old.kind || before.definitions.contains(key)) {
        continue;
      }
      const std::vector<FieldChange> changes = compare_definitions(&old, &now);
      if (changes.size() == 1 && changes[0].field == "name") {
        const std::string& old_name = old.name;
        const FieldChange& rename = changes[0];
        std::erase_if(edits, [&](const FieldChange& edit) {
          return edit.values == rename.values ||
                 (edit.kind == rename.kind && (edit.name == old_name || edit.name == rename.name));
        });
      }
    }
  }
}

/// Encodes all that the simulator is given, in which it no longer shows where a value is written.
std::string resolved_form(const ScenarioSource& source, const ReadFile& read) {
  Scenario scenario =
      load_scenario(source.document().path(), {.read = read, .with_fingerprints = false}).scenario;
  scenario.fingerprint = 0;
  for (Material& material : scenario.materials) {
    material.name.clear();
  }
  return bake({.scenario = std::move(scenario)});
}

bool is_external(const ScenarioSource& source) {
  return source.document().scenario().has_external();
}

}  // namespace

void UnnoticedChanges::add_same(const ScenarioSource& before, const ScenarioSource& after,
                                const Path& golden) {
  std::vector<FieldChange> edits = edits_of(before, after);
  std::erase_if(edits, [&](const FieldChange& edit) {
    return is_in_script(edit) || is_to_unused_definition(edit, before, after);
  });
  drop_renames(edits, before, after);
  if (edits.empty() ||
      (!is_external(before) && !is_external(after) &&
       resolved_form(before, branch_.old_reader()) == resolved_form(after, read_file))) {
    return;
  }
  for (const FieldChange& edit : edits) {
    candidates_.try_emplace(edit_key(edit), UnnoticedChange{edit})
        .first->second.goldens.push_back(golden);
  }
}

void UnnoticedChanges::add_changed(const ScenarioSource& before, const ScenarioSource& after) {
  for (const FieldChange& edit : edits_of(before, after)) {
    noticed_.insert(edit_key(edit));
  }
}

void UnnoticedChanges::add_new(const ScenarioSource& source) {
  for (const auto& [key, definition] : source.definitions) {
    if (reaches(source, definition)) {
      noticed_.insert(
          definition_key(definition.document->path(), definition.kind, definition.name));
    }
  }
}

std::vector<UnnoticedChange> UnnoticedChanges::list() const {
  std::vector<UnnoticedChange> all;
  for (const auto& [key, candidate] : candidates_) {
    if (!noticed_.contains(key) && !noticed_.contains(definition_key(candidate.change))) {
      all.push_back(candidate);
    }
  }
  std::stable_sort(all.begin(), all.end(), [](const auto& a, const auto& b) {
    return std::tie(a.change.place.file, a.change.place.line) <
           std::tie(b.change.place.file, b.change.place.line);
  });
  return all;
}

}  // namespace projsim
