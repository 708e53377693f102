// Finds the web features that a script, a stylesheet or a template uses, by their names in MDN's data.
import { createRequire } from "node:module";
import { Linter } from "eslint";
import postcss from "postcss";

/** @type {any} */
const MDN = createRequire(import.meta.url)("@mdn/browser-compat-data");

/**
 * `names` has several where the text does not say which is meant, as with a method's name.
 * `takesOthers` marks a selector that shares its rule: a browser without it drops them all.
 * @typedef {{names: string[], line: number, takesOthers?: boolean}} Use
 */

/** @param {string} name */
const entry = (name) => name.split(".").reduce((part, key) => (part && Object.hasOwn(part, key) ? part[key] : undefined), MDN);

/**
 * Whether a browser has had the whole feature, or a part of it, since that version.
 * @param {string} name
 * @param {string} browser
 * @param {number} version
 */
export function supports(name, browser, version) {
  return [entry(name).__compat.support[browser] ?? []].flat().some(
    ({ version_added: from, version_removed: until, prefix, alternative_name: other, flags }) =>
      from && !prefix && !other && !flags && parseFloat(from.replace("≤", "")) <= version && !(parseFloat(until) <= version),
  );
}

/** @returns {[Use[], (line: number, names: string[], takesOthers?: boolean) => void]} */
function collector() {
  /** @type {Use[]} */
  const uses = [];
  return [
    uses,
    (line, names, takesOthers) => {
      const known = names.filter((name) => entry(name)?.__compat);
      if (known.length) uses.push({ names: known, line, takesOthers });
    },
  ];
}

// A member is known by its name alone, so only the kinds of object that pages handle are searched.
const COMMON = /^(Abort(Controller|Signal)|CSSStyleD|Cache|Crypto$|DOM|Document|Element|Event|FetchEvent|File(List|Reader)?$|FormData|HTML|Headers|History|Keyboard|Location|Mouse|Navigator$|Node|Pointer|Re(quest|sponse)$|ServiceWorkerContainer|Storage$|Submit|Touch|URL(SearchParams)?$|Window$)/;
const INTERFACES = Object.keys(MDN.api).filter((name) => COMMON.test(name)).map((name) => `api.${name}`);
const BUILT_IN = ["Array", "Date", "Function", "Map", "Number", "Object", "Promise", "RegExp", "Set", "String"].map((name) => `javascript.builtins.${name}`);
/** @type {Record<string, string>} */
const SINGLETONS = { crypto: "Crypto", document: "Document", history: "History", navigator: "Navigator", performance: "Performance", window: "Window" };
/** @type {Record<string, string>} */
const SYNTAX = {
  StaticBlock: "classes.static.initialization_blocks",
  PropertyDefinition: "classes.public_class_fields",
  PrivateIdentifier: "classes.private_class_fields",
  ImportExpression: "operators.import",
  "AwaitExpression:not(:function AwaitExpression)": "operators.await.top_level",
  "Literal[regex.pattern=/\\(\\?<[=!]/]": "regular_expressions.lookbehind_assertion",
};

/** @param {string} text */
export function inScript(text) {
  const [uses, use] = collector();
  /** @param {any} context */
  function create({ sourceCode }) {
    /** @type {Record<string, (node: any) => void>} */
    const visitors = {
      "Program:exit"() {
        for (const { identifier: { name, loc } } of sourceCode.scopeManager.globalScope.through) {
          use(loc.start.line, [`api.${name}`, `api.Window.${name}`, `api.ServiceWorkerGlobalScope.${name}`, `javascript.builtins.${name}`]);
        }
      },
      "MemberExpression[computed=false]"(node) {
        const [owner = "", name] = [node.object.name, node.property.name];
        const called = node.parent.callee === node;
        let names = [...INTERFACES, ...(called ? BUILT_IN : [])].map((kind) => `${kind}.${name}`);
        if (/^[A-Z]/.test(owner)) names = [`api.${owner}.${name}_static`, `javascript.builtins.${owner}.${name}`];
        else if (Object.hasOwn(SINGLETONS, owner)) names = [`api.${SINGLETONS[owner]}.${name}`];
        use(node.loc.start.line, names);
      },
      "CallExpression > Literal.arguments"({ value, parent: { callee }, loc }) {
        const name = callee.name ?? callee.property?.name;
        if (name === "addEventListener") use(loc.start.line, INTERFACES.map((kind) => `${kind}.${value}_event`));
        if (/^(querySelector(All)?|closest|matches)$/.test(name)) for (const one of selectors(String(value))) use(loc.start.line, [one]);
      },
    };
    for (const [selector, name] of Object.entries(SYNTAX)) visitors[selector] = ({ loc }) => use(loc.start.line, [`javascript.${name}`]);
    return visitors;
  }
  const [fault] = new Linter().verify(text, {
    // Later syntax does not parse. What is new in this edition is listed above.
    languageOptions: { ecmaVersion: 2022 },
    linterOptions: { noInlineConfig: true },
    plugins: { own: { rules: { features: { create } } } },
    rules: { "own/features": "error" },
  }).filter(({ fatal }) => fatal);
  if (fault) throw new SyntaxError(`line ${fault.line}: ${fault.message}`);
  return uses;
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

/** @param {string} selector */
const selectors = (selector) => [
  ...found(selector, /:([a-z][-a-z]*)/g).map((name) => `css.selectors.${name}`),
  ...(selector.includes("&") ? ["css.selectors.nesting"] : []),
  ...(/:nth-[^)]* of /.test(selector) ? ["css.selectors.nth-child.of_syntax"] : []),
];

const TYPES = ["", "color.", "image.", "gradient.", "basic-shape.", "transform-function.", "easing-function."];
/** @type {[RegExp, string][]} */
const UNITS = [
  [/\ddv(h|w|i|b|min|max)\b/, "viewport_percentage_units_dynamic"],
  [/\dsv(h|w|i|b|min|max)\b/, "viewport_percentage_units_small"],
  [/\dlv(h|w|i|b|min|max)\b/, "viewport_percentage_units_large"],
  [/\dcq(h|w|i|b|min|max)\b/, "container_query_length_units"],
];

/** @param {string} text */
export function inStylesheet(text) {
  const [uses, use] = collector();
  postcss.parse(text).walk((node) => {
    const line = node.source?.start?.line ?? 0;
    if (node.type === "rule") {
      if (node.parent?.type === "rule") use(line, ["css.selectors.nesting"]);
      for (const name of new Set(selectors(node.selector))) {
        use(line, [name], node.selectors.some((one) => !selectors(one).includes(name)));
      }
    } else if (node.type === "atrule") {
      use(line, [`css.at-rules.${node.name}`]);
      for (const name of found(node.params, /\((?:min-|max-)?([-a-z]+)/g)) use(line, [`css.at-rules.${node.name}.${name}`]);
      if (node.name === "media" && /[<>]/.test(node.params)) use(line, ["css.at-rules.media.range_syntax"]);
    } else if (node.type === "decl") {
      const { prop, value } = node;
      const before = node.prev();
      const fallback = before?.type === "decl" ? before.prop : "";
      if (fallback !== `-webkit-${prop}`) use(line, [`css.properties.${prop}`]);
      if (fallback === prop || fallback === `-webkit-${prop}`) return;
      if (prop === "content" && /"\s*\/\s*"/.test(value)) use(line, ["css.properties.content.alt_text"]);
      for (const word of found(value, /(?:^|[ ,])([a-z][-a-z]*)(?=$|[ ,])/g)) use(line, [`css.properties.${prop}.${word}`]);
      for (const name of found(value, /([a-z][-a-z]*)\(/g)) use(line, TYPES.map((type) => `css.types.${type}${name}`));
      for (const unit of found(value, /\d([a-z]+)\b/g)) use(line, [`css.types.length.${unit}`]);
      for (const [pattern, name] of UNITS) if (pattern.test(value)) use(line, [`css.types.length.${name}`]);
    }
  });
  return uses;
}

/** @param {string} text */
export function inTemplate(text) {
  const [uses, use] = collector();
  const html = text.replace(/\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/g, " ");
  for (const { 1: tag, 2: rest, index } of html.matchAll(/<([a-z][a-z0-9]*)((?:"[^"]*"|'[^']*'|[^>])*)>/g)) {
    const line = html.slice(0, index).split("\n").length;
    use(line, [`html.elements.${tag}`]);
    for (const [, name, value] of rest.matchAll(/([-a-z]+)(?:="([^"]*)"|='[^']*')?/g)) {
      use(line, [`html.elements.${tag}.${name}`, `html.global_attributes.${name}`]);
      if (value) use(line, [`html.elements.${tag}.${name}_${value}`, `html.elements.${tag}.${name}.${value}`]);
    }
  }
  return uses;
}
