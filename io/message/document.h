#pragma once

#include <google/protobuf/arena.h>
#include <projsim/v1/scenario.pb.h>

#include <optional>
#include <string>
#include <vector>

#include "io/file/problem.h"
#include "io/file/text.h"
#include "io/message/outline.h"
#include "io/message/survey.h"

namespace projsim {

/// One scenario file as it is written: parsed, with nothing resolved.
class Document {
 public:
  /// Faults in the form of the file are in `problems()`, and what could be read around them is in
  /// `scenario()`. Throws `FileError` if nothing could, or if it is past a limit when it is added
  /// to the files that were read `so_far`.
  Document(Path path, std::string bytes, const Outline& so_far = {});
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document() = default;

  const Path& path() const { return path_; }
  v1::Scenario& scenario() { return *scenario_; }
  const v1::Scenario& scenario() const { return *scenario_; }
  /// What it was parsed from, if that was binary.
  std::string_view binary() const { return binary_; }
  /// Of what it says, as it is spelled.
  std::size_t content_hash() const;
  /// With the files before it.
  const Outline& outline() const { return outline_; }
  const std::vector<Problem>& problems() const { return problems_; }

  /// A problem with only its place filled in: that of `field`, a path such as
  /// "world.solids[2].position", or of the nearest field around it that is written.
  Problem place_of(const std::string& field) const;

 private:
  void require_within_limits(std::string_view content, Format format, const Outline& so_far);
  void parse_binary();
  void parse_text();
  Problem place_at(std::size_t offset) const;

  Path path_;
  Format format_ = Format::kBinary;
  Outline outline_;
  std::string binary_;
  std::string text_;
  std::string sound_text_;  ///< Set only if `text_` has faults.
  google::protobuf::Arena arena_;
  v1::Scenario* scenario_;
  std::vector<Problem> problems_;
  // Made when they are first needed.
  mutable std::optional<std::size_t> content_hash_;
  mutable std::optional<LineIndex> lines_;
  mutable std::optional<FieldOffsets> offsets_;
};

}  // namespace projsim
