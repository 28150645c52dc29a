// Finds where each field is written in text or JSON.
//
// Protobuf's ParseInfoTree has no positions for JSON, for values, for the items of a list or for
// the field at which parsing failed. So this pairs names with values in the tokens of protobuf's
// tokenizer, which splits JSON too. It checks no grammar and reads no values: the parsers do that.
#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "io/message/format.h"

namespace projsim {

inline bool starts_with_any(std::string_view token, std::string_view characters) {
  return !token.empty() && characters.find(token.front()) != std::string_view::npos;
}
inline bool is_string_token(std::string_view token) { return starts_with_any(token, "\"'"); }
/// Whether a token is a name or a number.
inline bool is_word_token(std::string_view token) {
  return starts_with_any(token,
                         "0123456789.+-_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
}
inline std::string_view without_quotes(std::string_view token) {
  return is_string_token(token) ? token.substr(1, token.size() - 2) : token;
}

/// Protobuf counts a tab as up to eight columns. In the result, its columns count bytes.
inline std::string tabs_to_spaces(std::string_view text) {
  std::string spaced(text);
  std::replace(spaced.begin(), spaced.end(), '\t', ' ');
  return spaced;
}

/// A field's name and one of its values, as views into the text.
struct WrittenField {
  const MessageType& owner;
  const std::string& owner_path;  ///< Such as "world.solids[2].", or empty at the top.
  const Field* field;             ///< Null if `owner` has no such field.
  std::string_view name;
  /// A scalar or an opening bracket, or empty if the text ends first. A list gives "[", and then
  /// each of its items.
  std::string_view value;
  bool is_list_item;
  int index;  ///< How many values the field has had before this one.
  const std::map<const Field*, int>& counts;  ///< The same count for each of the owner's fields.
};

/// The last things that `locate_fields` read, as views into the text.
struct LastTokens {
  std::string_view token;
  std::string_view name;
  std::string_view open_brace;  ///< The innermost that was not closed.
};

/// Calls `visit` for each value, except inside unknown fields. It reads no token that starts after
/// the offset `end`. After a field's last value, it gives `leave` the field's whole text.
LastTokens locate_fields(std::string_view text, Format format, const MessageType& type,
                         std::size_t end, const std::function<void(const WrittenField&)>& visit,
                         const std::function<void(std::string_view)>& leave = {});

}  // namespace projsim
