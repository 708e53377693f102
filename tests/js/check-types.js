// Runs tsc on every script, and reports on all but the exempt ones. tsc cannot do that by itself:
// it checks an excluded file as soon as another file imports it.
import { spawnSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { EXEMPT } from "./exempt.js";

const CONFIG = "node_modules/.cache/tsconfig.json";

/** @param {string[]} options */
const tsc = (...options) => spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", ...options], { encoding: "utf8" });

// Django serves every app's static folder as one, and scripts import each other accordingly.
const folders = tsc("--listFilesOnly").stdout.match(/^.*\/static(?=\/)/gm);
mkdirSync("node_modules/.cache", { recursive: true });
writeFileSync(CONFIG, JSON.stringify({ extends: "../../tsconfig.json", compilerOptions: { rootDirs: [...new Set(folders)] } }));

const { status, stdout, stderr } = tsc("--project", CONFIG, "--pretty", "false");
// An error begins "path(line,column):", and its further lines are indented.
const errors = stdout.split(/\r?\n(?! )/).filter(Boolean);
const reported = errors.filter((error) => !EXEMPT.some((path) => error.startsWith(`${path}(`)));
// After a syntax error tsc checks no types at all, so that counts in any file.
const unparsed = errors.filter((error) => /: error TS1\d{3}:/.test(error));
const faults = [...new Set([...reported, ...unparsed]), stderr].filter(Boolean);
if (faults.length || (status !== 0 && !errors.length)) {
  console.error(faults.join("\n") || "tsc did not finish.");
  process.exitCode = 1;
}
