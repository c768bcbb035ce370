# Writes OUTPUT, a table of the files under ROOT that FILES lists ("a|b|..."), for shader_source.cpp.
string(REPLACE "|" ";" files "${FILES}")
set(table "")
foreach(name IN LISTS files)
  file(READ ${ROOT}/${name} text)
  string(APPEND table "{\"${name}\", R\"shader(${text})shader\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${table}")
