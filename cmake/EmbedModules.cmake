# Run with -P. Writes OUTPUT, which has a row FF_MODULE(name, text) for each file in MODULES.
set(rows "")
foreach(module IN LISTS MODULES)
  cmake_path(GET module STEM name)
  # Escaping every byte means that nothing in a module can end the literal.
  file(READ ${module} hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text "${hex}")
  string(APPEND rows "FF_MODULE(\"${name}\", \"${text}\")\n")
endforeach()
file(WRITE ${OUTPUT} "${rows}#undef FF_MODULE\n")
