// `projsim schema` prints the scenario format.
#include "cli/console.h"
#include "cli/embedded.h"
#include "cli/schema/reference.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// Joins .proto files of one package into one file, by dropping imports and repeated preambles.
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
    return {"schema",
            "Print the scenario format as a .proto file, a JSON Schema or a Markdown reference",
            "projsim schema > projsim.proto && protoc --python_out=. projsim.proto\n"
            "projsim schema --format json > projsim.schema.json\n"
            "projsim schema --format markdown | grep gravity"};
  }

  void declare(Options& options) override {
    options.choice({"--format",
                    "Print a .proto file for protoc (proto, the default), a JSON Schema for "
                    "editors (json), or a reference to read (markdown)"},
                   format_, {"proto", "json", "markdown"});
  }

  ExitCode run() override {
    if (format_ == "json") {
      print(json_schema());
    } else if (format_ == "markdown") {
      print(scenario_reference());
    } else {
      print(as_one_file(embedded::schema_text()));
    }
    return ExitCode::kOk;
  }

 private:
  std::string format_;
};

}  // namespace

std::unique_ptr<Subcommand> make_schema() { return std::make_unique<Schema>(); }

}  // namespace projsim
