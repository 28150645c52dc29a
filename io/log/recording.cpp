#include "io/log/recording.h"

#include <projsim/digest.h>
#include <projsim/v1/recording.pb.h>

namespace projsim {

std::string Checksum::next(std::string_view body) {
  constexpr int kFixed32WireType = 5;
  sum_ += static_cast<std::uint32_t>(hash_bytes(std::as_bytes(std::span(body))));
  std::string field{static_cast<char>(v1::Record::kChecksumFieldNumber << 3 | kFixed32WireType)};
  for (int shift = 0; shift < 32; shift += 8) {
    field += static_cast<char>(sum_ >> shift);
  }
  return field;
}

}  // namespace projsim
