# A script. It writes OUTPUT, which defines projsim::embedded::NAME() as the bytes of INPUTS, whose
# paths have | between them. They are an array, since MSVC limits the length of a string literal.
string(REPLACE "|" ";" INPUTS "${INPUTS}")
foreach(input IN LISTS INPUTS)
  file(READ "${input}" hex HEX)
  string(REGEX REPLACE "(................................................................)" "\\1\n" hex "${hex}")
  string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," hex "${hex}")
  string(APPEND bytes "${hex}\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"cli/embedded.h\"
static const unsigned char kBytes[] = {${bytes}};
std::string_view projsim::embedded::${NAME}() { return {reinterpret_cast<const char*>(kBytes), sizeof kBytes}; }
")
