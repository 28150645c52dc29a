// Reads a scenario, and every file that it imports.
#include <fmt/format.h>

#include <cmath>
#include <set>

#include "io/assets/conversion.h"
#include "io/message/document.h"
#include "io/scenario/catalog.h"
#include "io/scenario/presets.h"

namespace projsim {
namespace {

/// Drops "a/../" where that leads to the same file, which it does unless "a" is a link.
Path simplified(const Path& path) {
  const Path normal = path.lexically_normal();
  if (is_standard_stream(normal)) {
    return Path(".") / normal;
  }
  return normal == path || canonical_path(normal) == canonical_path(path) ? normal : path;
}

/// Parses a file, rewrites its paths to lead from the working folder, and adds it to `documents`.
void add_document(const Path& path, std::string bytes, Documents& documents,
                  Diagnostics& diagnostics) {
  auto document = std::make_unique<Document>(
      path, std::move(bytes), documents.all.empty() ? Outline() : documents.all.back()->outline());
  diagnostics.add(*document);
  for_each_path(document->scenario(), [&](std::string& written) {
    written = to_string(simplified(path.parent_path() / path_from_text(written)));
  });
  documents.all.push_back(std::move(document));
}

/// Returns false, after reporting why, if the import cannot be read.
bool add_import(const std::string& name, const Place& place, const ReadFile& read,
                Documents& documents, Diagnostics& diagnostics) {
  const bool is_builtin = name.starts_with(kBuiltinPrefix);
  const Preset* preset = find_preset(name);
  if (is_builtin && preset == nullptr) {
    diagnostics.error(place, fmt::format("unknown built-in library {}", quote(name)),
                      suggest_preset(name));
    return false;
  }
  std::string bytes;
  try {
    bytes = is_builtin ? std::string(preset->text) : read(path_from_text(name));
  } catch (const FileError& error) {
    const Problem& problem = error.problems().front();
    diagnostics.error(place, fmt::format("import {}: {}", quote(name), problem.message),
                      problem.hint.empty() ? "a path is relative to the file that it is written in"
                                           : problem.hint);
    return false;
  }
  diagnostics.note_import(path_from_text(name), place);
  try {
    add_document(path_from_text(name), std::move(bytes), documents, diagnostics);
  } catch (const FileError& error) {
    diagnostics.add(error.problems());
    return false;
  }

  const v1::Scenario& imported = documents.all.back()->scenario();
  if (!imported.timeline().empty() || !imported.expect().empty() || imported.has_max_ticks() ||
      imported.has_seed() || imported.has_live() || imported.has_external()) {
    diagnostics.warn(place, fmt::format("import {} is a scenario of its own", quote(name)),
                     "only its definitions, world and tick rate are used here");
  }
  return true;
}

}  // namespace

Documents read_with_imports(const Path& path, const ReadFile& read, Diagnostics& diagnostics) {
  Documents documents;
  add_document(path, read(path), documents, diagnostics);
  std::set<Path> seen;
  std::vector<std::uint64_t> depths{0};
  for (std::size_t next = 0; next < documents.all.size(); ++next) {
    const v1::Scenario& scenario = documents.all[next]->scenario();
    for (int i = 0; i < scenario.imports_size(); ++i) {
      if (seen.empty()) {
        seen.insert(canonical_path(path));
      }
      const std::string& name = scenario.imports(i);
      const Place place = Place{scenario, "imports"}[i];
      if (!seen.insert(canonical_path(path_from_text(name))).second) {
        continue;
      }
      if (depths[next] == limit_value(Limit::kImportDepth)) {
        diagnostics.past_limit(Limit::kImportDepth, place, "the depth of this import");
        documents.all_imports_read = false;
      } else if (add_import(name, place, read, documents, diagnostics)) {
        depths.push_back(depths[next] + 1);
      } else {
        documents.all_imports_read = false;
      }
    }
  }
  return documents;
}

void fit_sheets_to_world(Documents& documents, Diagnostics& diagnostics) {
  // The catalog reports files that disagree, and the check of fields an up that is no direction.
  SheetWorld world;
  const v1::Vec3* up = nullptr;
  for (const auto& document : documents.all) {
    const v1::World& written = document->scenario().world();
    up = written.has_up() ? &written.up() : up;
    if (is_z_up(written.convention())) {
      world = {.up = {0, 0, 1}, .metre = written.convention() == v1::UNREAL ? 100.0 : 1.0};
    }
  }
  if (up != nullptr && std::isnormal(std::hypot(up->x(), up->y(), up->z()))) {
    world.up = {up->x(), up->y(), up->z()};
  }
  for (const auto& document : documents.all) {
    if (document->is_sheet()) {
      document->fit_sheet_to(world);
      diagnostics.note_change();
    }
  }
}

}  // namespace projsim
