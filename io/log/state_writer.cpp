#include <fmt/format.h>

#include "io/file/text.h"
#include "io/log/decimal.h"
#include "io/log/json_lines.h"
#include "io/log/state_lines.h"

namespace projsim {
namespace {

/// Starts a member of the object that `out` is in.
void append_key(std::string& out, std::string_view key) {
  out += out.back() == '{' ? "" : ",";
  append_quoted(out, key);
  out += ':';
}

void append_hashes(std::string& out, const std::map<std::string, Hash>& hashes) {
  out += '{';
  for (const auto& [name, hash] : hashes) {
    append_key(out, name);
    append_quoted(out, to_hex(hash));
  }
  out += '}';
}

void end_line(Output& output) {
  output.buffer() += "}\n";
  output.flush_if_full();
}

void write_entity(Output& output, const Entity& entity) {
  std::string& out = output.buffer();
  out += fmt::format(R"({{"kind":"entity","subsystem":{},"name":{},"fields":{{)",
                     quote(entity.subsystem), quote(entity.name));
  for (const auto& [name, value] : entity.fields) {
    append_key(out, name);
    std::visit([&](const auto& held) { append_json(out, held); }, value);
  }
  out += R"(},"raw":{)";
  for (const auto& [name, value] : entity.fields) {
    if (const auto* number = std::get_if<Fixed>(&value)) {
      append_key(out, name);
      append_quoted(out, raw_bits(*number));
    } else if (const auto* v = std::get_if<Vec3>(&value)) {
      append_key(out, name);
      out += fmt::format(R"(["{}","{}","{}"])", raw_bits(v->x), raw_bits(v->y), raw_bits(v->z));
    }
  }
  out += '}';
  end_line(output);
}

}  // namespace

std::string raw_bits(Fixed number) { return "0x" + to_hex(static_cast<std::uint64_t>(number.raw)); }

void write_state_line(Output& output, const LogHeader& header) {
  output.buffer() +=
      fmt::format(R"({{"kind":"header","format":"{}","version":{},"revision":{},"inputs":)",
                  kStateFormat, kStateFormatVersion, header.revision);
  append_hashes(output.buffer(), header.inputs);
  end_line(output);
}

void write_state_line(Output& output, const TickHashes& hashes) {
  output.buffer() += fmt::format(R"({{"kind":"tick","tick":{},"time":{},"hashes":)",
                                 hashes.tick.count, to_string(hashes.time));
  append_hashes(output.buffer(), hashes.all());
  end_line(output);
}

void write_state_line(Output& output, const LastLine& last) {
  output.buffer() += R"({"kind":"end")";
  if (last.run) {
    output.buffer() += fmt::format(R"(,"last_tick":{},"digest":"{}")", last.run->last_tick.count,
                                   to_hex(last.run->digest));
  }
  end_line(output);
}

void write_state(Output& output, const LogHeader& header, const TickHashes& hashes,
                 const Snapshot& snapshot) {
  write_state_line(output, header);
  write_state_line(output, hashes);
  for (const Entity& event : snapshot.events) {
    write_entity(output, event);
  }
  for (const Entity& entity : snapshot.state.value()) {
    write_entity(output, entity);
  }
  write_state_line(output, LastLine{});
}

}  // namespace projsim
