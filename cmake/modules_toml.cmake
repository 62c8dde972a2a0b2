# Writes modules.toml, which pins the checksum of the file MODULE, into that file's folder.
file(SHA256 ${MODULE} sum)
cmake_path(GET MODULE FILENAME name)
cmake_path(REPLACE_FILENAME MODULE modules.toml OUTPUT_VARIABLE list)
file(WRITE ${list} "\"${name}\" = \"${sum}\"\n")
