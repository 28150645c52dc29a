// Searches folders, and recognises scenarios, misnamed ones such as "new.txtbp", and goldens.
#include <projsim/v1/scenario.pb.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <set>

#include "cli/external/project.h"
#include "cli/golden/suite.h"
#include "io/file/text.h"
#include "io/message/format.h"
#include "io/message/sheet.h"

namespace projsim {
namespace {

namespace fs = std::filesystem;

/// The extensions of scenarios' parts, templates and backups, and of files that they use or write.
constexpr std::array<std::string_view, 23> kOtherExtensions{
    ".part", ".in",  ".j2",  ".template",  ".tmpl", ".bak", ".old", ".orig",
    ".tmp",  ".md",  ".obj", ".glb",       ".gltf", ".bin", ".png", ".schem",
    ".log",  ".rec", ".mtl", ".litematic", ".nbt",  ".raw", ".r16"};

/// Returns whether the extension is a typo of a scenario's, or has the ".txt" that Notepad adds.
/// Typos of ".pb" and ".json" are not looked for, since they match other formats' extensions.
bool has_near_miss_extension(const Path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".txt") {
    return format_named_by(file.stem()).has_value();
  }
  return !extension.empty() && suggest(extension.substr(1), {"txtpb", "textproto", "textpb",
                                                             "pbtxt", "prototxt", "binpb"})
                                   .starts_with("did you mean");
}

/// Editors name a backup "duel.txtpb~", "#duel.txtpb#" or "duel.txtpb.1".
bool is_backup(const Path& file) {
  const std::string name = to_string(file.filename());
  return name.ends_with('~') || name.ends_with('#') ||
         (format_named_by(file.stem()) && fs::exists(Path(file).replace_extension()));
}

bool parses_with_something_to_run(const Path& file) {
  constexpr std::uintmax_t kLargest = 4 << 20;  // Larger files are art, and slow to read.
  if (std::error_code error; fs::file_size(file, error) > kLargest || error) {
    return false;
  }
  try {
    const std::string content = decode_text(read_file(file));
    v1::Scenario scenario;
    return !parse(content, format_of(content), scenario) &&
           (scenario.external().has_engine() ||
            std::any_of(scenario.timeline().begin(), scenario.timeline().end(),
                        [](const v1::Command& command) {
                          return command.kind_case() != v1::Command::KIND_NOT_SET;
                        }));
  } catch (const FileError&) {
    return false;
  }
}

/// Adds the files below `folder`. It follows links, except to one of the folders in `ancestors`.
void list_files(const Path& folder, std::set<Path> ancestors, std::vector<Path>& files) {
  if (!ancestors.insert(canonical_path(folder)).second) {
    return;
  }
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (to_string(entry.path().filename()).starts_with('.')) {
      continue;
    }
    if (std::error_code ignored; entry.is_directory(ignored)) {
      list_files(entry.path(), ancestors, files);
    } else {
      files.push_back(entry.path());
    }
  }
}

}  // namespace

std::vector<Path> files_below(const Path& folder) {
  std::vector<Path> files;
  if (fs::is_directory(folder)) {
    list_files(folder, {}, files);
  }
  std::sort(files.begin(), files.end());
  return files;
}

std::vector<Path> scenarios_at(const Path& path, std::vector<Path>* misnamed) {
  if (!fs::is_directory(path)) {
    return {path};
  }
  std::vector<Path> files = files_below(path);
  std::copy_if(files.begin(), files.end(), std::back_inserter(*misnamed), is_misnamed_scenario);
  std::erase_if(files,
                [](const Path& file) { return !format_named_by(file) || is_project_file(file); });
  if (files.empty()) {
    throw FileError({.file = to_string(path),
                     .message = "there is no scenario in this folder",
                     .hint = "a scenario's name ends in .txtpb, .json or .pb"});
  }
  return files;
}

bool is_misnamed_scenario(const Path& file) {
  if (format_named_by(file) || is_sheet_file(file) || is_backup(file) ||
      std::count(kOtherExtensions.begin(), kOtherExtensions.end(), extension_of(file)) > 0) {
    return false;
  }
  return has_near_miss_extension(file) || parses_with_something_to_run(file);
}

Problem misnamed_scenario_error(const Path& file) {
  const Path stem = file.stem();
  return {.file = to_string(file),
          .message =
              "this file looks like a scenario, but its extension is not .txtpb, .json or .pb, so "
              "it is not run",
          .hint = "rename it" + (format_named_by(stem) ? ' ' + printable(to_string(stem)) : "") +
                  ", or start its name with a dot to leave it out"};
}

bool looks_like_a_golden(const Path& file) {
  constexpr std::size_t kHeadLength = 200;  // Damage, such as a merge marker, may come first.
  return decode_text(read_file(file)).substr(0, kHeadLength).find(kLogMagic) != std::string::npos;
}

}  // namespace projsim
