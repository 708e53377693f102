// Fails where a page uses a feature that one of the oldest browsers lacks, according to MDN's data.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { DISPENSABLE, OLDEST } from "./browsers.js";
import { inScript, inStylesheet, inTemplate, supports } from "./features.js";

/** @type {[RegExp, typeof inScript][]} */
const READERS = [
  [/(^|\/)static\/.*\.js$/, inScript],
  [/(^|\/)static\/css\/.*\.css$/, inStylesheet],
  [/(^|\/)templates\/.*\.html$/, inTemplate],
];

/** htmx comes with a Python package, under the name that its template gives. */
function htmx() {
  const name = readFileSync("templates/kit/htmx.html", "utf8").match(/django_htmx\/[^']+/)?.[0];
  const python = [".venv/bin/python", ".venv/Scripts/python.exe"].find(existsSync) ?? "python3";
  const where = "import importlib.util as u; print(u.find_spec('django_htmx').submodule_search_locations[0])";
  return `${execFileSync(python, ["-c", where], { encoding: "utf8" }).trim()}/static/${name}`.replaceAll("\\", "/");
}

const own = execFileSync("git", ["ls-files", "--cached", "--others", "--exclude-standard"], { encoding: "utf8" }).split("\n");
const faults = new Set();
const needless = new Set(DISPENSABLE);
for (const path of [...own.filter(existsSync), htmx()]) {
  const read = READERS.find(([pattern]) => pattern.test(path))?.[1];
  try {
    for (const { names, line, takesOthers } of read?.(readFileSync(path, "utf8")) ?? []) {
      const lacking = Object.entries(OLDEST).filter(([browser, version]) => !names.some((name) => supports(name, browser, version)));
      if (!lacking.length) continue;
      const excuse = DISPENSABLE.find(({ feature, files }) => names.some((name) => feature.test(name)) && (files?.test(path) ?? true));
      if (excuse) needless.delete(excuse);
      if (excuse && !takesOthers) continue;
      const more = excuse ? ", which drop its whole rule: give it one of its own" : "";
      faults.add(`${path}:${line}: ${names[0]} is not in ${lacking.map((one) => one.join(" ")).join(", ")}${more}`);
    }
  } catch (error) {
    faults.add(`${path}: ${error}`);
  }
}
for (const { feature } of needless) faults.add(`tests/js/browsers.js: ${feature} is not used any more`);
if (faults.size) {
  console.error([...faults, "Do without it, or say in tests/js/browsers.js why these browsers can."].join("\n"));
  process.exitCode = 1;
}
