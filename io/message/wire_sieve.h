#pragma once

#include <projsim/numbers.h>

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

#include "io/message/reflection.h"

namespace projsim {

/// One value in the binary form: a number's bits, or the bytes of text or a message.
struct WireValue {
  std::uint64_t bits = 0;
  std::string_view bytes;
};

struct WireField {
  std::uint64_t number = 0;
  int wire_type = 0;
  WireValue value;
};

inline constexpr int kDelimitedWireType = 2;

/// Moves the first field out of `bytes`. False at their end, or at a field of no type that we use.
bool take_wire_field(std::string_view& bytes, WireField& field);

/// What the values of one field must be, to pass a sieve.
struct WireRule {
  /// With none, any value passes; and a message does if its own fields do.
  std::function<bool(const WireValue&)> test;
  std::vector<const Field*> rivals{};  ///< None of them may be beside it.
};

/// Finds the parts of a binary message that are plainly sound, far faster than
/// reflection reads them. It names no fault, and is in doubt over anything odd: an unknown field, a
/// map, or a field that is given twice.
class WireSieve {
 public:
  explicit WireSieve(std::function<WireRule(const Field&)> rule_for)
      : rule_for_(std::move(rule_for)) {}

  /// The fields of `type` of which there are values in `bytes`, and all of those pass.
  std::set<const Field*> sound_fields(std::string_view bytes,
                                      const google::protobuf::Descriptor& type);

 private:
  struct Slot;
  using Layout = std::vector<Slot>;  ///< By field number.

  struct Slot {
    const Field* field = nullptr;
    int wire_type = -1;  ///< None, if it never passes.
    bool is_repeated = false;
    std::uint64_t clashes = 0;  ///< A bit for each number that may not come before it.
    std::function<bool(const WireValue&)> test;
    const google::protobuf::Descriptor* inner_type = nullptr;
    Layout* inner = nullptr;  ///< Once it is needed.
  };

  Layout& layout_of(const google::protobuf::Descriptor& type);
  bool walk(std::string_view bytes, Layout& layout, const auto& visit);
  bool passes(Slot& slot, int wire_type, const WireValue& value);

  std::function<WireRule(const Field&)> rule_for_;
  std::map<const google::protobuf::Descriptor*, Layout> layouts_;
};

/// The parts of a Vec3, if they are written in the usual way.
std::optional<Vector<double>> vector_in(std::string_view bytes);

}  // namespace projsim
