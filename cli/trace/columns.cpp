#include "cli/trace/columns.h"

#include <sstream>
#include <stdexcept>

#include "io/file/text.h"

namespace projsim {

Columns parse_columns(const std::vector<std::string>& options) {
  Columns columns;
  for (const std::string& option : options) {
    std::istringstream pieces(option + ',');
    bool is_first = true;
    for (std::string piece; std::getline(pieces, piece, ','); is_first = false) {
      const std::size_t equals = piece.find('=');
      if (equals == std::string::npos && !is_first) {
        columns.back().header += ',' + piece;  // The header itself has a comma.
      } else if (equals == std::string::npos || equals == 0 || equals + 1 == piece.size()) {
        throw std::runtime_error("--columns takes NAME=HEADER, such as tick=Step; not " +
                                 quote(piece));
      } else {
        columns.push_back({std::string(trim(piece.substr(0, equals))), piece.substr(equals + 1)});
      }
    }
  }
  for (Column& column : columns) {
    column.header = std::string(trim(column.header));
  }
  return columns;
}

std::string header_key(std::string_view header) {
  std::string key = lower_case(header.substr(0, header.find_first_of("([", 1)));
  std::erase_if(key, [](char c) { return c == ' ' || c == '_' || c == '-' || c == '#'; });
  return key;
}

}  // namespace projsim
