// Collects the errors and warnings of a load, and finds the line and column of each.
#pragma once

#include <concepts>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "io/file/limits.h"
#include "io/message/document.h"
#include "io/message/reflection.h"

namespace projsim {

/// Names a field by its path from a message. The field need not be written there: it may be
/// inherited or missing. If the message is in no document, the place has no line.
struct Place {
  const Message& anchor;
  std::string path{};

  Place operator/(std::string_view field) const;
  Place operator[](std::integral auto index) const {
    return {anchor, path + "[" + std::to_string(index) + "]"};
  }
};

/// Lines and columns are looked up only when there is a problem, so valid input does not pay for
/// them.
class Diagnostics {
 public:
  /// Adds a document, which must outlast this object, and its syntax errors.
  void add(const Document& document);
  /// Adds the problems of a file that could not be read at all.
  void add(const std::vector<Problem>& problems);

  /// Prefixes the message with the name of the definition that the place is in. A place keeps only
  /// its first error, since later ones tend to follow from it. Throws `FileError` once there are
  /// too many errors.
  void error(const Place& place, std::string_view message, std::string_view hint = {});
  void warn(const Place& place, std::string_view message, std::string_view hint = {});

  /// Reports the error "SUBJECT is past the limit ...".
  void past_limit(Limit limit, const Place& place, std::string_view subject);

  /// Records the import of `file`, so that an error in it can say how it came to be read.
  void note_import(const Path& file, const Place& place);

  /// Must be called after a document gains messages.
  void note_change() { indexed_ = 0; }

  /// Returns "FILE:LINE:COLUMN".
  std::string where(const Place& place);
  /// Returns a problem at `place`, whose message names the definition that the place is in.
  Problem locate(const Place& place);
  /// Returns a key that is the same for this place in any copy of its file.
  std::string key_of(const Place& place);

  bool has_errors() const { return has_errors_; }

  /// Returns the problems file by file, from top to bottom. It first adds notes at the imports that
  /// lead to errors.
  std::vector<Problem> in_order();

  /// Forgets the problems, and keeps the documents.
  void clear();

 private:
  /// Where a message sits in its document.
  struct Origin {
    const Document* document = nullptr;
    const Message* parent = nullptr;
    const Field* field = nullptr;
    int index = 0;
  };

  void index_below(const Message& message, const Document& document);
  void record(const Place& place, std::string_view message, std::string_view hint,
              Problem::Severity severity);

  std::vector<const Document*> documents_;
  std::size_t indexed_ = 0;  ///< How many of the documents are in `origins_`.
  std::vector<std::pair<std::string, Place>> imports_;
  std::unordered_map<const Message*, Origin> origins_;
  std::set<std::tuple<std::string, std::string, std::string>> reported_;
  std::vector<Problem> problems_;
  std::size_t warnings_ = 0;
  bool has_errors_ = false;
};

}  // namespace projsim
