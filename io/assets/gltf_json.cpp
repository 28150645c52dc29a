#include "io/assets/gltf_json.h"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "io/file/limits.h"
#include "io/message/outline.h"

namespace projsim {
namespace {

// A .glb is its magic, its version and its length, and then chunks: a length, a type and the data.
constexpr std::size_t kGlbLengthAt = 8;
constexpr std::size_t kFirstChunkAt = 12;
constexpr std::size_t kChunkHeader = 8;

std::uint32_t word_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t word = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    word |= std::uint32_t{static_cast<std::uint8_t>(bytes[offset + i])} << (8 * i);
  }
  return word;
}

void set_word(std::string& bytes, std::size_t offset, std::size_t word) {
  for (std::size_t i = 0; i < 4; ++i) {
    bytes[offset + i] = static_cast<char>(word >> (8 * i));
  }
}

/// With its header. The library would read past the end of one that is a little short.
std::string_view take_chunk(std::string_view& rest) {
  if (rest.size() < kChunkHeader || word_at(rest, 0) > rest.size() - kChunkHeader) {
    throw std::invalid_argument("it is cut short");
  }
  const std::string_view chunk = rest.substr(0, kChunkHeader + word_at(rest, 0));
  rest.remove_prefix(chunk.size());
  return chunk;
}

/// An integer may be written as 36.0, which the library would take for no value at all.
void make_whole(nlohmann::json& value) {
  if (value.is_structured()) {
    std::for_each(value.begin(), value.end(), make_whole);
  } else if (const double number = value.is_number_float() ? value.get<double>() : -1;
             0 <= number && number <= UINT32_MAX && number == std::floor(number)) {
    value = static_cast<std::uint64_t>(number);
  }
}

void note_buffer(nlohmann::json& buffer, PlainGltf& plain) {
  auto* uri = buffer.contains("uri") ? buffer["uri"].get_ptr<std::string*>() : nullptr;
  if (uri == nullptr || uri->starts_with("data:") || !buffer["byteLength"].is_number_unsigned()) {
    return;
  }
  plain.lengths.push_back(buffer["byteLength"].get<std::size_t>());
  // The library takes it for a space, as in a web form.
  for (std::size_t plus = 0; (plus = uri->find('+', plus)) != std::string::npos;) {
    uri->replace(plus, 1, "%2B");
  }
}

/// The library refuses a skin with no inverse bind matrices, which is sound. It also refuses one
/// with a damaged list of joints, but gives no reason, so that list is emptied for us to report.
void complete_skin(nlohmann::json& skin) {
  if (!skin.is_object()) {
    skin = nlohmann::json::object();
  }
  skin.emplace("inverseBindMatrices", -1);
  nlohmann::json& joints = skin["joints"];
  if (!joints.is_array() || !std::all_of(joints.begin(), joints.end(), [](const auto& joint) {
        return joint.is_number_unsigned();
      })) {
    joints = nlohmann::json::array();
  }
}

PlainGltf to_plain_json(std::string_view text, const std::string& name) {
  require_within(Limit::kNesting, outline_of(text, Format::kJson).depth,
                 "the depth of its brackets", name);
  nlohmann::json json = nlohmann::json::parse(text, nullptr, false);
  if (!json.is_object()) {
    return {std::string(text)};  // The library says what is wrong.
  }
  // None of these shapes a mesh at rest, and the library refuses some that are sound.
  for (const char* unused : {"animations", "images", "textures", "materials", "cameras"}) {
    json.erase(unused);
  }
  make_whole(json);
  if (json.contains("skins")) {
    std::for_each(json["skins"].begin(), json["skins"].end(), complete_skin);
  }
  PlainGltf plain;
  if (json.contains("buffers")) {
    for (nlohmann::json& buffer : json["buffers"]) {
      note_buffer(buffer, plain);
    }
  }
  plain.bytes = json.dump();
  return plain;
}

}  // namespace

PlainGltf to_plain_gltf(const std::string& bytes, const std::string& name) {
  if (!bytes.starts_with("glTF")) {
    return to_plain_json(bytes, name);
  }
  std::string_view rest = std::string_view(bytes).substr(std::min(kFirstChunkAt, bytes.size()));
  PlainGltf plain = to_plain_json(take_chunk(rest).substr(kChunkHeader), name);
  const std::size_t length = (plain.bytes.size() + 3) / 4 * 4;
  plain.bytes.resize(length, ' ');
  plain.bytes.insert(0, bytes, 0, kFirstChunkAt + kChunkHeader);
  // Any other chunk is an extension's.
  if (rest.size() >= kChunkHeader && rest.substr(4).starts_with("BIN")) {
    plain.bytes += take_chunk(rest);
  }
  set_word(plain.bytes, kGlbLengthAt, plain.bytes.size());
  set_word(plain.bytes, kFirstChunkAt, length);
  return plain;
}

}  // namespace projsim
