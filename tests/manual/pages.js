// Reads the examples out of the manual. A page's "Example" section has a code block for each language, and
// says what they all print.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** Gives `{page, code, prints}` for each page that has an example in `language`. */
export function examplesIn(repository, language) {
  const pages = readdirSync(join(repository, "docs")).filter((name) => name.endsWith(".md"));
  const examples = ["README.md", ...pages.sort().map((name) => `docs/${name}`)].flatMap((page) => {
    const text = readFileSync(join(repository, page), "utf8");
    const section = /^## Example\n(.*?)^## /ms.exec(`${text}\n## `)?.[1] ?? "";
    const prints = /prints\s`([^`]+)`/.exec(section)?.[1];
    const blocks = [...section.matchAll(/^```(\w+)\n(.*?)^```$/gms)].filter(([, tag]) => tag === language);
    return blocks.map(([, , code]) => ({ page, code, prints }));
  });
  if (examples.length === 0) throw new Error(`the manual has no example in ${language}`);
  return examples;
}
