#include <fmt/format.h>
#include <fmt/ranges.h>

#include "cli/command_line.h"
#include "cli/usage/usage.h"
#include "io/file/text.h"

namespace projsim {
namespace {

/// So that it can be pasted into a shell, and cannot be taken for a request.
std::string roff(std::string_view text) {
  std::string out = "\\&";
  for (const char c : text) {
    out += c == '-' ? "\\-" : c == '\'' ? "\\(aq" : c == '\\' ? "\\e" : std::string(1, c);
  }
  return out;
}

std::string synopsis_of(const Usage& command) {
  std::string line = fmt::format("\\fBprojsim {}\\fR", command.about.name);
  bool has_options = false;
  for (const Parameter& parameter : command.parameters) {
    has_options = has_options || parameter.is_option();
    const std::string name = roff(parameter.names.front()) + (parameter.repeats ? "..." : "");
    if (parameter.is_required) {
      line += parameter.is_option()
                  ? fmt::format(R"( \fB{}\fR \fI{}\fR)", name, parameter.value_name)
                  : fmt::format(" \\fI{}\\fR", name);
    } else if (!parameter.is_option()) {
      line += fmt::format(" [\\fI{}\\fR]", name);
    }
  }
  return line + (has_options ? " [\\fIOPTION\\fR...]" : "");
}

std::string section_of(const Usage& command) {
  std::string text = fmt::format(".SS {}\n{}\n.PP\n{}.\n", command.about.name, synopsis_of(command),
                                 roff(command.about.summary));
  for (const Parameter& parameter : command.parameters) {
    text += fmt::format(
        ".TP\n\\f{}{}\\fR{}\n{}\n", parameter.is_option() ? 'B' : 'I',
        roff(fmt::format("{}", fmt::join(parameter.names, ", "))),
        parameter.value_name.empty() ? "" : fmt::format(" \\fI{}\\fR", roff(parameter.value_name)),
        roff(parameter.text));
  }
  text += ".PP\n.EX\n";
  for (std::string_view examples = command.about.examples; !examples.empty();) {
    text += roff(take_line(examples)) + '\n';
  }
  return text + ".EE\n";
}

}  // namespace

std::string man_page(const std::vector<Usage>& commands) {
  std::string page = fmt::format(R"(.TH PROJSIM 1 "" "projsim {}" "User Commands"
.nh
.ad l
.SH NAME
projsim \- deterministic projectile simulator
.SH SYNOPSIS
\fBprojsim\fR \fICOMMAND\fR [\fIARGUMENT\fR...]
.br
\fBprojsim\fR [\fICOMMAND\fR] \fB\-\-help\fR
.br
\fBprojsim \-\-version\fR
.SH DESCRIPTION
{}
A failure names the tick, the projectile and the field.
.SH COMMANDS
)",
                                 PROJSIM_VERSION, kPurpose);
  for (const Usage& command : commands) {
    page += section_of(command);
  }
  return page + fmt::format(
                    ".SH EXIT STATUS\n{}\n.SH SEE ALSO\nThe manual, in \\fIshare/doc/projsim\\fR "
                    "under the prefix that projsim is installed in.\n",
                    kExitCodes);
}

}  // namespace projsim
