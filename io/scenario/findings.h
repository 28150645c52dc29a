#pragma once

#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "io/file/limits.h"
#include "io/message/document.h"
#include "io/message/reflection.h"

namespace projsim {

/// A field, by its path from a message of some document, or of none. The field need not be written
/// there: it may be inherited or missing.
struct Place {
  const Message& anchor;
  std::string path{};

  Place operator/(std::string_view field) const {
    return {anchor, path.empty() ? std::string(field) : path + "." + std::string(field)};
  }
  Place operator[](int index) const { return {anchor, path + "[" + std::to_string(index) + "]"}; }
};

/// Gathers the problems of a scenario and its imports. Sound input pays nothing for places: they
/// are looked for only when there is a problem.
class Findings {
 public:
  /// Takes on its problems. `document` must outlast this.
  void add(const Document& document);
  /// For a file that could not be read at all.
  void add(const std::vector<Problem>& problems);

  /// The message is put after the name of the definition that it is in. A place gets only its
  /// first error, since later ones tend to follow from it. Throws `FileError` once there are too
  /// many.
  void error(const Place& place, const std::string& message, const std::string& hint = {});
  void warn(const Place& place, const std::string& message, const std::string& hint = {});

  /// An error: "SUBJECT is past the limit ...".
  void past(Limit limit, const Place& place, std::string_view subject);

  /// So that an error in `file` can say how it came to be read.
  void note_import(const Path& file, const Place& place);

  /// For when a document has gained messages.
  void note_change() { indexed_ = 0; }

  /// "FILE:LINE:COLUMN".
  std::string where(const Place& place);
  /// A problem with its place filled in. Its message is the definition that the place is in.
  Problem locate(const Place& place);
  /// The same for that place in any copy of its file.
  std::string key_of(const Place& place);

  bool has_errors() const { return has_errors_; }

  /// File by file, from top to bottom.
  std::vector<Problem> in_order();

  /// Forgets the problems, and keeps the documents.
  void clear();

 private:
  struct Origin {
    const Document* document = nullptr;
    const Message* parent = nullptr;
    const Field* field = nullptr;
    int index = 0;
  };

  void index_below(const Message& message, const Document& document);
  void record(const Place& place, const std::string& message, const std::string& hint,
              Problem::Severity severity);

  std::vector<const Document*> documents_;
  std::size_t indexed_ = 0;
  std::vector<std::pair<std::string, Place>> imports_;
  std::unordered_map<const Message*, Origin> origins_;
  std::set<std::tuple<std::string, std::string, std::string>> reported_;
  std::vector<Problem> problems_;
  std::size_t warnings_ = 0;
  bool has_errors_ = false;
};

}  // namespace projsim
