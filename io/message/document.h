// One scenario file or spreadsheet of weapons, parsed but not yet checked or resolved.
#pragma once

#include <google/protobuf/arena.h>
#include <projsim/v1/scenario.pb.h>

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "io/file/problem.h"
#include "io/file/text.h"
#include "io/message/format.h"
#include "io/message/sheet.h"

namespace projsim {

class Document {
 public:
  /// Errors that the parser can read on past are in `problems()`, and the rest of the file is in
  /// `scenario()`. Throws `FileError` for any other error, or if this file and the files that were
  /// read `so_far` are together past a limit.
  Document(Path path, std::string bytes, const Outline& so_far = {});
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  const Path& path() const { return path_; }
  v1::Scenario& scenario() { return *scenario_; }
  const v1::Scenario& scenario() const { return *scenario_; }
  /// A hash of the file's decoded bytes.
  std::size_t content_hash() const;
  /// The counts of this file, with the objects of the files that were read before it.
  const Outline& outline() const { return outline_; }
  const std::vector<Problem>& problems() const { return problems_; }
  const std::vector<Problem>& warnings() const { return warnings_; }

  bool is_sheet() const { return is_sheet_file(path_); }
  /// Reads a spreadsheet again, for a world whose up or unit of length is not the default.
  void fit_sheet_to(const SheetWorld& world);

  /// A problem with only its position filled in. `field` is a path such as
  /// "world.solids[2].position". If it is not written, the nearest field around it is used.
  Problem place_of(const std::string& field) const;

 private:
  void require_within_limits(const Outline& so_far);
  void parse_content();
  void parse_sheet(const SheetWorld& world);

  Path path_;
  std::string content_;
  Format format_;
  Outline outline_;
  google::protobuf::Arena arena_;
  v1::Scenario* scenario_;
  std::vector<Problem> problems_;
  std::vector<Problem> warnings_;
  // These are made when they are first needed.
  mutable std::optional<std::size_t> content_hash_;
  mutable std::optional<LineIndex> lines_;
  mutable std::unordered_map<std::string, std::size_t> field_offsets_;
};

using ReportField = std::function<void(const std::string& path, const std::string& message)>;
/// Reports the errors that the parsers accept, at any depth: unknown fields in the binary form,
/// strings that are not UTF-8, and map keys that are given twice.
void check_content(const Message& message, const ReportField& report);

/// The error for the file `name`, which should be a recording. It says what `bytes` are instead.
FileError not_a_recording(const std::string& name, std::string bytes);

/// An import that starts with this prefix is compiled into the program.
inline constexpr std::string_view kBuiltinPrefix = "builtin:";

/// Calls `visit` on the path of each file that a shape, a level or a model names.
void for_each_asset_path(v1::Scenario& scenario, const std::function<void(std::string&)>& visit);

/// Calls `visit` on each path to another file: imports, inputs, assets, and those above.
void for_each_path(v1::Scenario& scenario, const std::function<void(std::string&)>& visit);

}  // namespace projsim
