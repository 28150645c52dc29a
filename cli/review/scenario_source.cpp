#include "cli/review/scenario_source.h"

#include <algorithm>

#include "io/log/values.h"
#include "io/scenario/inheritance.h"
#include "io/scenario/load.h"

namespace projsim {
namespace {

/// Gives the names that `take_fingerprints` does.
std::string input_covering(const std::string& kind, const std::string& name) {
  if (kind == "level" && name.empty()) {
    return kind;
  }
  const bool has_its_own =
      kind == "projectile" || kind == "launcher" || kind == "actor_type" || kind == "level";
  return has_its_own ? kind + ' ' + to_text(name) : "world";
}

void add_definitions(const std::shared_ptr<const Document>& document, const Message& owner,
                     const std::string& prefix, ScenarioSource& source) {
  for_each_value(owner, [&](const FieldValue& item) {
    if (!has_named_items(item.field)) {
      return;
    }
    std::string kind(item.field.name());
    kind.pop_back();
    std::string name = FieldValue::named(item.message(), "name").text();
    const std::string input = input_covering(kind, name);
    if (name.empty() && kind == "level") {
      name = FieldValue::named(item.message(), "file").text();
    }
    source.definitions.emplace(kind + ' ' + name, Definition{kind, name, input, &item.message(),
                                                             document, prefix + item.label()});
  });
}

/// Loads the scenario in full, for its fingerprints and the list of its assets.
void add_loaded(const ReadFile& read, ScenarioSource& source) {
  const auto read_and_hash = [&](const Path& file) {
    std::string content = read(file);
    if (std::none_of(source.documents.begin(), source.documents.end(),
                     [&](const auto& document) { return document->path() == file; })) {
      std::string text = content;
      std::erase(text, '\r');  // Git may check a file out with either line end.
      source.assets[file] = std::hash<std::string>()(text);
    }
    return content;
  };
  try {
    LoadedScenario loaded =
        load_scenario(source.document().path(), {.read = read_and_hash, .allows_external = true});
    source.is_library = loaded.is_library();
    source.fingerprints = std::move(loaded.fingerprints);
  } catch (const FileError&) {
    source.fingerprints.reset();  // What is written can still be compared.
  }
}

}  // namespace

std::vector<Path> ScenarioSource::files() const {
  std::vector<Path> files;
  for (const auto& document : documents) {
    if (!to_string(document->path()).starts_with(kBuiltinPrefix)) {
      files.push_back(document->path());
    }
  }
  for (const auto& [file, hash] : assets) {
    files.push_back(file);
  }
  return files;
}

std::optional<ScenarioSource> read_source(const Path& scenario, const ReadFile& read) {
  ScenarioSource source;
  try {
    Diagnostics ignored;
    Documents documents = read_with_imports(scenario, read, ignored);
    std::move(documents.all.begin(), documents.all.end(), std::back_inserter(source.documents));
  } catch (const FileError&) {
    return std::nullopt;
  }
  for (const auto& document : source.documents) {
    add_definitions(document, document->scenario(), "", source);
    add_definitions(document, document->scenario().world(), "world.", source);
  }
  add_loaded(read, source);
  return source;
}

}  // namespace projsim
