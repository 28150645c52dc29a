// Merges one message over another, as `extends` and `modifier` do.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/message/reflection.h"

namespace projsim {

/// Each field set in `top` replaces that of `base`, even with 0 or false. Messages overlay field
/// by field and maps by key; a Vec3 or a list is replaced whole. A field also displaces those that
/// are its alternatives, such as the other members of a oneof.
void overlay(Message& base, const Message& top);

/// The fields that may not be set beside `field`.
std::vector<const Field*> alternatives_to(const Field& field);
/// The first alternative to `field` that is set in `message`, or null.
const Field* find_alternative(const Message& message, const Field& field);

/// Removes a field by a path such as "filter.layers", or a map's entry by "extra.KEY". A path that
/// leads nowhere changes nothing.
void clear_path(Message& message, std::string_view path);

struct BadPath {
  std::string reason;
  std::string hint;
};

/// Says why `clear_path` could not use `path` on a message of this type, if it could not.
std::optional<BadPath> check_path(const google::protobuf::Descriptor& type, std::string_view path);

/// Applies the `clear` list of `top`, and then `top` itself, to a definition.
template <class Definition>
void inherit(Definition& base, const Definition& top) {
  for (const std::string& path : top.clear()) {
    clear_path(base, path);
  }
  overlay(base, top);
  base.clear_extends();
  base.clear_clear();
}

}  // namespace projsim
