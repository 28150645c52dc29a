#include "cli/command.h"
#include "cli/console.h"
#include "cli/embedded.h"
#include "cli/schema/json_schema.h"
#include "proto/io/text.h"

namespace projsim {
namespace {

/// The files share one package, so they join with only their preambles left out.
std::string as_one_file(std::string_view files) {
  std::string text;
  bool has_package = false;
  while (!files.empty()) {
    const std::string_view line = take_line(files);
    const bool is_preamble = line.starts_with("syntax ") || line.starts_with("package ");
    if (!line.starts_with("import ") && !(is_preamble && has_package) &&
        !(line.empty() && text.ends_with("\n\n"))) {
      text.append(line).append("\n");
    } else if (line.starts_with("syntax ") && !text.ends_with("\n\n")) {
      text += '\n';
    }
    has_package = has_package || line.starts_with("package ");
  }
  return text;
}

class Schema : public Subcommand {
 public:
  About about() const override {
    return {"schema", "Print the scenario format, as a .proto file or as a JSON Schema",
            "projsim schema > projsim.proto && protoc --python_out=. projsim.proto\n"
            "projsim schema --format json > projsim.schema.json"};
  }

  void declare(Options& options) override {
    options.choice({"--format", "proto (default) is for protoc, and json for editors"}, format_,
                   {"proto", "json"});
  }

  ExitCode run() override {
    print(format_ == "json" ? json_schema() : as_one_file(embedded::schema_text()));
    return ExitCode::kOk;
  }

 private:
  std::string format_;
};

}  // namespace

std::unique_ptr<Subcommand> make_schema() { return std::make_unique<Schema>(); }

}  // namespace projsim
