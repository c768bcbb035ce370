// Writes what argument_test.cpp needs to know of hariko.h, as C++. Compiling it also checks the layouts
// that the bindings rely on against the compiler's.
import { writeFileSync } from "node:fs";
import { argv } from "node:process";

import { layOut } from "../../bindings/header/layout.mjs";
import { readHeader } from "../../bindings/header/read_header.mjs";

const header = readHeader();
const layouts = layOut(header, 8);

/** The fields that a wrong value can be put in, those of nested structs too. */
function spoilable(fields, prefix) {
  return fields.flatMap(({ name, type, count, length }) => {
    const path = prefix + name + (length ? "[0]" : "");
    const nested = header.structs.find((struct) => struct.name === type.base);
    if (type.pointers > 0)
      return count
        ? [
            [path, "array"],
            [prefix + count, "count"],
          ]
        : [];
    if (nested) return spoilable(nested.fields, `${path}.`);
    if (name === "struct_size") return [[path, "size"]];
    if (header.enums.some((enumeration) => enumeration.name === type.base)) return [[path, "choice"]];
    return { float: [[path, "single"]], double: [[path, "wide"]] }[type.base] ?? [];
  });
}

const lines = header.structs.flatMap(({ name, fields }) => {
  const { size, offsets } = layouts.get(name);
  const same = Object.entries(offsets).map(
    ([field, offset]) => ` && offsetof(${name}, ${field}) == ${offset}`,
  );
  const listed = spoilable(fields, "").map(
    ([path, kind]) => `{"${path}", offsetof(${name}, ${path}), Kind::${kind}}`,
  );
  return [
    `static_assert(sizeof(void*) != 8 || (sizeof(${name}) == ${size}${same.join("")}));`,
    `inline Fields fields_of(const ${name}*) { static const std::array<Field, ${listed.length}> all = {{${listed.join(", ")}}}; return all; }`,
  ];
});
for (const { name } of header.handles) {
  lines.push(`inline void discard(${name}** made) { ${name}_destroy(*made); *made = nullptr; }`);
}
const functions = header.functions.map(({ name, result, parameters }) => {
  const names = result.base === "hariko_error" ? parameters.map((parameter) => parameter.name).join(" ") : "";
  return `{"${name}", "${names}"}`;
});
lines.push(`inline constexpr Function functions[] = {${functions.join(",\n")}};`);
writeFileSync(argv[2], `${lines.join("\n")}\n`);
