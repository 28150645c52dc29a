#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <stdexcept>

#include "io/file/limits.h"
#include "io/file/number_text.h"
#include "io/file/text.h"
#include "io/log/state_lines.h"
#include "io/message/numbers.h"
#include "io/message/outline.h"

namespace projsim {
namespace {

using Json = nlohmann::ordered_json;

Hash read_bits(const Json& text, std::string_view prefix = {}) {
  const auto& given = text.get_ref<const std::string&>();
  const auto bits = given.starts_with(prefix) && given.size() == prefix.size() + 2 * sizeof(Hash)
                        ? parse_integer<Hash>(std::string_view(given).substr(prefix.size()), 16)
                        : std::nullopt;
  if (!bits) {
    throw std::invalid_argument(quote(given) + " is not 16 hexadecimal digits");
  }
  return *bits;
}

Fixed read_raw(const Json& text) { return {static_cast<std::int64_t>(read_bits(text, "0x"))}; }

Tick read_tick(const Json& number) {
  if (!number.is_number_unsigned() || number.get<std::int64_t>() < 0) {
    throw std::invalid_argument(number.dump() + " is not a tick");
  }
  return {number.get<std::int64_t>()};
}

LogHeader read_header(const Json& line, const std::string& name) {
  if (const auto version = line.at("version").get<std::uint32_t>();
      version != kStateFormatVersion) {
    throw LaterFormat(name, version);
  }
  LogHeader header{.revision = line.at("revision").get<std::uint32_t>()};
  for (const auto& input : line.at("inputs").items()) {
    header.inputs.emplace(input.key(), read_bits(input.value()));
  }
  return header;
}

TickHashes read_hashes(const Json& line) {
  const auto time = line.at("time").get<double>();
  TickHashes hashes{read_tick(line.at("tick")),
                    is_within(time, Fixed::whole(INT32_MAX)) ? to_fixed(time) : Fixed{}};
  for (const auto& hash : line.at("hashes").items()) {
    hashes.set(hash.key(), read_bits(hash.value()));
  }
  return hashes;
}

/// Numbers come from their bits, which a double could not hold. Any other value is taken as text.
Entity read_entity(const Json& line) {
  Entity entity{line.at("subsystem").get<std::string>(), line.at("name").get<std::string>()};
  const Json& all_raw = line.at("raw");
  for (const auto& field : line.at("fields").items()) {
    const Json& value = field.value();
    const auto raw = all_raw.find(field.key());
    if (raw != all_raw.end() && raw->is_string()) {
      entity.add(field.key(), read_raw(*raw));
    } else if (raw != all_raw.end() && raw->is_array() && raw->size() == kAxes.size()) {
      entity.add(field.key(),
                 Vec3{read_raw(raw->at(0)), read_raw(raw->at(1)), read_raw(raw->at(2))});
    } else {
      entity.fields.push_back(
          {field.key(), value.is_string() ? value.get<std::string>() : value.dump()});
    }
  }
  return entity;
}

LastLine read_last(const Json& line) {
  if (!line.contains("digest")) {
    return {};
  }
  return {RunEnd{read_tick(line.at("last_tick")), read_bits(line.at("digest"))}};
}

}  // namespace

StateLine read_state_line(std::string_view line, const std::string& name, std::size_t number) {
  // A login banner, or an emulator's notice, may come with the lines.
  line = trim(line);
  if (!line.starts_with('{') || line.find(R"("kind")") == std::string_view::npos) {
    return {};
  }
  const auto damaged = [&](std::string_view cause) {
    return FileError({.file = name,
                      .line = number,
                      .message = fmt::format("this line of state is damaged: {}", cause)});
  };
  require_within(Limit::kNesting, outline_of(line, Format::kJson).depth,
                 "the depth of a line's brackets", name);
  try {
    const Json object = Json::parse(line);
    const auto kind = object.at("kind").get<std::string>();
    if (kind == "header" && object.at("format").get<std::string>() == kStateFormat) {
      return read_header(object, name);
    }
    if (kind == "tick") {
      return read_hashes(object);
    }
    if (kind == "entity") {
      return read_entity(object);
    }
    return kind == "end" ? StateLine(read_last(object)) : StateLine();
  } catch (const Json::parse_error&) {
    throw damaged("it is not JSON");
  } catch (const Json::exception& error) {
    const std::string_view cause = error.what();
    throw damaged(cause.substr(cause.find("] ") + 2));  // After the library's own code.
  } catch (const std::invalid_argument& error) {
    throw damaged(error.what());
  }
}

}  // namespace projsim
