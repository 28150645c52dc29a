// Lists the fields in which two messages differ.
#include <fmt/format.h>
#include <google/protobuf/text_format.h>

#include <algorithm>
#include <map>
#include <optional>

#include "io/file/text.h"
#include "io/message/reflection.h"

namespace projsim {
namespace {

/// A value on one side of the comparison, which is empty if that side lacks it.
using Item = std::optional<FieldValue>;

bool holds_messages(const Field& field) { return field.cpp_type() == Field::CPPTYPE_MESSAGE; }

/// The field that identifies the items of a list, or null if only their index does.
const Field* key_of(const Field& list) {
  const Field* first = holds_messages(list) && list.message_type()->field_count() > 0
                           ? list.message_type()->field(0)
                           : nullptr;
  const bool is_key =
      first != nullptr && (list.is_map() || first->name() == "name" || first->name() == "file");
  return is_key ? first : nullptr;
}

std::string text_of(const Item& item) {
  if (!item || holds_messages(item->field)) {
    return item ? "present" : "absent";
  }
  std::string text;
  google::protobuf::TextFormat::PrintFieldValueToString(
      item->owner, &item->field, item->field.is_repeated() ? item->index : -1, &text);
  return text;
}

class MessageComparer {
 public:
  std::vector<MessageDifference> found;

  void compare(const Message& a, const Message& b, const MessageDifference& place) {
    for (int i = 0; i < a.GetDescriptor()->field_count(); ++i) {
      const Field& field = *a.GetDescriptor()->field(i);
      if (!is_set(a, field) && !is_set(b, field)) {
        continue;
      }
      MessageDifference inner = place;
      inner.path += (place.path.empty() ? "" : ".") + std::string(field.name());
      if (!field.is_repeated()) {
        const auto item_in = [&](const Message& owner) {
          const bool has_value = is_set(owner, field) || !field.has_presence() ||
                                 (holds_messages(field) && field.containing_oneof() == nullptr);
          return has_value ? Item({owner, field}) : std::nullopt;
        };
        compare(item_in(a), item_in(b), inner);
      } else if (const Field* key = key_of(field)) {
        compare_by_key({&a, &b}, field, *key, inner);
      } else {
        compare_by_index({&a, &b}, field, inner);
      }
    }
  }

 private:
  using Owners = std::array<const Message*, 2>;

  void compare(const Item& a, const Item& b, MessageDifference place) {
    if (a && b && holds_messages(a->field)) {
      compare(a->message(), b->message(), place);
    } else if (place.values = {text_of(a), text_of(b)}; place.values[0] != place.values[1]) {
      found.push_back(std::move(place));
    }
  }

  void compare_by_key(const Owners& owners, const Field& list, const Field& key,
                      const MessageDifference& place) {
    std::map<std::string, std::array<Item, 2>> pairs;
    for (std::size_t side = 0; side < owners.size(); ++side) {
      for_each_value(*owners[side], list, [&](const FieldValue& value) {
        pairs[FieldValue{value.message(), key}.text()][side].emplace(value);
      });
    }
    for (const auto& [name, items] : pairs) {
      compare(items[0], items[1],
              {fmt::format("{}[{}]", place.path, quote(name)),
               place.definition.empty() ? name : place.definition,
               {}});
    }
  }

  /// If the lengths differ, only the first differing item is listed, since later ones have shifted.
  void compare_by_index(const Owners& owners, const Field& list, const MessageDifference& place) {
    const int size_a = owners[0]->GetReflection()->FieldSize(*owners[0], &list);
    const int size_b = owners[1]->GetReflection()->FieldSize(*owners[1], &list);
    if (size_a != size_b) {
      found.push_back({place.path,
                       place.definition,
                       {counted(static_cast<std::size_t>(size_a), "item"),
                        counted(static_cast<std::size_t>(size_b), "item")}});
    }
    const std::size_t before = found.size();
    for (int i = 0; i < std::min(size_a, size_b) && (size_a == size_b || found.size() == before);
         ++i) {
      compare(Item({*owners[0], list, i}), Item({*owners[1], list, i}),
              {fmt::format("{}[{}]", place.path, i), place.definition, {}});
    }
  }
};

}  // namespace

std::vector<MessageDifference> compare_messages(const Message& a, const Message& b) {
  MessageComparer comparer;
  comparer.compare(a, b, {});
  return std::move(comparer.found);
}

}  // namespace projsim
