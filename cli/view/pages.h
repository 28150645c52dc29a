// The HTML pages. Each is one file, which asks for no other.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/view/picture.h"

namespace projsim {

std::string viewer_page(const Picture& picture);

struct IndexEntry {
  std::string label;  ///< "FAIL" or "ERROR".
  std::string name;
  Lines report;
  std::string page;  ///< A path from the index. Empty if it has none.
};

std::string index_page(std::string_view summary, const std::vector<IndexEntry>& entries);

/// Whether projsim wrote it.
bool looks_like_a_page(const Path& file);

}  // namespace projsim
