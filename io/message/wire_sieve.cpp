#include "io/message/wire_sieve.h"

#include <google/protobuf/io/coded_stream.h>

#include <bit>

namespace projsim {
namespace {

// protobuf.dev/programming-guides/encoding
constexpr int kVarint = 0;
constexpr int kEightBytes = 1;
constexpr int kDelimited = kDelimitedWireType;
constexpr int kNotUsed = -1;

constexpr int kNumbersSieved = 64;

int wire_type_of(const Field& field) {
  switch (field.type()) {
    case Field::TYPE_DOUBLE:
      return kEightBytes;
    case Field::TYPE_STRING:
    case Field::TYPE_MESSAGE:
      return kDelimited;
    case Field::TYPE_BOOL:
    case Field::TYPE_ENUM:
    case Field::TYPE_UINT32:
      return kVarint;
    default:
      return kNotUsed;
  }
}

std::uint64_t bit_of(const Field& field) {
  return field.number() < kNumbersSieved ? std::uint64_t{1} << field.number() : ~std::uint64_t{0};
}

bool take_varint(std::string_view& bytes, std::uint64_t& value) {
  value = 0;
  for (int shift = 0; shift < 64 && !bytes.empty(); shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    value |= std::uint64_t{byte & 0x7fU} << shift;
    if (byte < 0x80) {
      return true;
    }
  }
  return false;
}

std::uint64_t eight_bytes(std::string_view bytes) {
  std::uint64_t bits = 0;
  static_cast<void>(google::protobuf::io::CodedInputStream::ReadLittleEndian64FromArray(
      reinterpret_cast<const std::uint8_t*>(bytes.data()), &bits));
  return bits;
}

bool take_value(std::string_view& bytes, int wire_type, WireValue& value) {
  if (wire_type == kVarint) {
    return take_varint(bytes, value.bits);
  }
  std::uint64_t size = sizeof(double);
  const bool has_size =
      wire_type == kDelimited ? take_varint(bytes, size) : wire_type == kEightBytes;
  if (!has_size || size > bytes.size()) {
    return false;
  }
  value.bytes = bytes.substr(0, static_cast<std::size_t>(size));
  bytes.remove_prefix(value.bytes.size());
  value.bits = wire_type == kEightBytes ? eight_bytes(value.bytes) : 0;
  return true;
}

}  // namespace

bool take_wire_field(std::string_view& bytes, WireField& field) {
  std::uint64_t tag = 0;
  const bool has_tag = take_varint(bytes, tag);
  field = {tag >> 3, static_cast<int>(tag & 7), {}};
  return has_tag && take_value(bytes, field.wire_type, field.value);
}

std::optional<Vector<double>> vector_in(std::string_view bytes) {
  Vector<double> v{};
  for (const Axis axis : kAxes) {
    const int tag = (static_cast<int>(axis) + 1) << 3 | kEightBytes;
    if (bytes.size() > sizeof(double) && bytes.front() == tag) {
      v[axis] = std::bit_cast<double>(eight_bytes(bytes.substr(1)));
      bytes.remove_prefix(1 + sizeof(double));
    }
  }
  return bytes.empty() ? std::optional(v) : std::nullopt;
}

/// Calls `visit(slot, passed)` for each value, while that is true. False if it did not get through.
bool WireSieve::walk(std::string_view bytes, Layout& layout, const auto& visit) {
  std::uint64_t seen = 0;
  while (!bytes.empty()) {
    WireField field;
    if (!take_wire_field(bytes, field) || field.number >= layout.size()) {
      return false;
    }
    Slot& slot = layout[static_cast<std::size_t>(field.number)];
    if (!visit(slot, (seen & slot.clashes) == 0 && passes(slot, field.wire_type, field.value))) {
      return false;
    }
    seen |= std::uint64_t{1} << field.number;
  }
  return true;
}

bool WireSieve::passes(Slot& slot, int wire_type, const WireValue& value) {
  if (wire_type != slot.wire_type) {
    bool is_packed = wire_type == kDelimited && slot.is_repeated && slot.wire_type != kNotUsed;
    WireValue one;
    for (std::string_view rest = value.bytes; is_packed && !rest.empty();) {
      is_packed = take_value(rest, slot.wire_type, one) && passes(slot, slot.wire_type, one);
    }
    return is_packed;
  }
  if (slot.test || slot.inner_type == nullptr) {
    return !slot.test || slot.test(value);
  }
  slot.inner = slot.inner != nullptr ? slot.inner : &layout_of(*slot.inner_type);
  return walk(value.bytes, *slot.inner, [](const Slot& /*slot*/, bool passed) { return passed; });
}

WireSieve::Layout& WireSieve::layout_of(const google::protobuf::Descriptor& type) {
  const auto [entry, is_new] = layouts_.try_emplace(&type, kNumbersSieved);
  Layout& layout = entry->second;
  if (!is_new) {
    return layout;
  }
  for (int i = 0; i < type.field_count(); ++i) {
    const Field& field = *type.field(i);
    if (field.number() >= kNumbersSieved) {
      continue;
    }
    WireRule rule = rule_for_(field);
    Slot& slot = layout[static_cast<std::size_t>(field.number())];
    slot = {.field = &field,
            .wire_type = field.is_map() ? kNotUsed : wire_type_of(field),
            .is_repeated = field.is_repeated(),
            .clashes = field.is_repeated() ? 0 : bit_of(field),
            .test = std::move(rule.test),
            .inner_type = field.message_type()};
    for (const Field* rival : rule.rivals) {
      slot.clashes |= bit_of(*rival);
    }
  }
  return layout;
}

std::set<const Field*> WireSieve::sound_fields(std::string_view bytes,
                                               const google::protobuf::Descriptor& type) {
  if (bytes.empty()) {
    return {};
  }
  std::map<const Field*, bool> verdicts;
  const bool is_whole = walk(bytes, layout_of(type), [&](const Slot& slot, bool passed) {
    verdicts.try_emplace(slot.field, true).first->second &= passed;
    return true;
  });
  std::set<const Field*> sound;
  for (const auto& [field, passed] : verdicts) {
    if (is_whole && passed) {
      sound.insert(field);
    }
  }
  return sound;
}

}  // namespace projsim
