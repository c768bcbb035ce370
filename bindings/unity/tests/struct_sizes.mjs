// Prints each struct's C# name and its size in C, for InterfaceTests.
import { stdout } from "node:process";

import { layOut } from "../../header/layout.mjs";
import { readHeader } from "../../header/read_header.mjs";
import { typeName } from "../tools/csharp_types.mjs";

for (const [name, { size }] of layOut(readHeader(), 8)) stdout.write(`${typeName(name)} ${String(size)}\n`);
