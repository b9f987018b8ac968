# Reads a preprocessed header, and prints each function that it declares as a C++ initialiser:
#   {"okk_bdc_sqrt", {"dst_addr", "src_addr", "shape"}},

# The last word, which in a declaration is the name.
function name_in(text) {
  sub(/.*[^A-Za-z0-9_]/, "", text)
  return text
}

# A line marker says which file the lines after it come from.
/^# [0-9]+ "/ {
  is_own = index($0, "/" header "\"") > 0
  next
}

is_own { code = code " " $0 }

END {
  while (gsub(/\{[^{}]*\}/, ";", code)) continue  # Bodies of types and of inline functions.
  count = split(code, statements, ";")
  for (i = 1; i <= count; ++i) {
    if (statements[i] ~ /^ *(typedef|static) / || split(statements[i], parts, /[()]/) != 3) continue
    names = ""
    parameter_count = parts[2] == "void" ? 0 : split(parts[2], parameters, ",")
    for (j = 1; j <= parameter_count; ++j) {
      names = names (j > 1 ? ", " : "") "\"" name_in(parameters[j]) "\""
    }
    printf "{\"%s\", {%s}},\n", name_in(parts[1]), names
  }
}
