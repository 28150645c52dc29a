#include "io/message/content_check.h"

#include <fmt/format.h>
#include <google/protobuf/unknown_field_set.h>

#include <set>

#include "io/file/text.h"
#include "io/message/wire_sieve.h"

namespace projsim {
namespace {

class ContentCheck {
 public:
  explicit ContentCheck(const ReportFault& report) : report_(report) {}

  void run(const Message& message, const std::set<const Field*>& sound = {}) {
    const auto& unknown = message.GetReflection()->GetUnknownFields(message);
    for (int i = 0; i < unknown.field_count(); ++i) {
      fault(fmt::format("unknown field number {} in {}", unknown.field(i).number(),
                        std::string(message.GetDescriptor()->name())));
    }
    std::set<std::string> keys;
    const auto check = [&](const FieldValue& value) {
      trail_.push_back(&value);
      if (value.field.cpp_type() == Field::CPPTYPE_MESSAGE) {
        run(value.message());
      } else if (value.field.type() == Field::TYPE_STRING && find_invalid_utf8(value.text())) {
        fault(value.label() + " is not UTF-8 text");
      }
      if (value.field.is_map()) {
        const std::string key =
            FieldValue{value.message(), *value.field.message_type()->map_key()}.text();
        if (!keys.insert(key).second) {
          fault(fmt::format("the key {} is given twice", quote(key)));
        }
      }
      trail_.pop_back();
    };
    for (const Field* field : fields_set_in(message)) {
      if (!sound.contains(field)) {
        for_each_value(message, *field, check);
      }
    }
  }

 private:
  void fault(const std::string& message) {
    std::string path;
    for (const FieldValue* value : trail_) {
      path += (path.empty() ? "" : ".") + value->label();
    }
    report_(path, message);
  }

  const ReportFault& report_;
  std::vector<const FieldValue*> trail_;
};

}  // namespace

void check_content(const Message& message, std::string_view binary, const ReportFault& report) {
  const auto is_text = [](const WireValue& value) { return !find_invalid_utf8(value.bytes); };
  WireSieve sieve([&](const Field& field) {
    return field.type() == Field::TYPE_STRING ? WireRule{is_text} : WireRule{};
  });
  ContentCheck(report).run(message, sieve.sound_fields(binary, *message.GetDescriptor()));
}

}  // namespace projsim
