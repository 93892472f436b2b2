import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";

const read = (file: string) => readFileSync(file, "utf8");
const catalog = (file: string): Record<string, string> => JSON.parse(read(file));
const distinct = (texts: string[]) => [...new Set(texts)].sort();
const placeholders = (text: string) => distinct(text.match(/\{\d+\}|`[^`]+`/g) ?? []);

function assertTranslated(english: Record<string, string>, chinese: Record<string, string>): void {
  assert.deepEqual(Object.keys(chinese).sort(), Object.keys(english).sort());
  for (const [key, text] of Object.entries(chinese)) {
    assert.match(text, /\p{Script=Han}/u, key);
    assert.deepEqual(placeholders(text), placeholders(english[key] ?? ""), key);
  }
}

test("the manifest's strings are in English and in Chinese", () => {
  const keys = [...read("package.json").matchAll(/"%(.+?)%"/g)].map((match) => match[1] ?? "");
  const english = catalog("package.nls.json");
  assert.deepEqual(Object.keys(english).sort(), distinct(keys));
  assertTranslated(english, catalog("package.nls.zh-cn.json"));
});

test("the code's strings are in Chinese", () => {
  const code = readdirSync("src").map((name) => read(`src/${name}`)).join("\n");
  const texts = [...code.matchAll(/l10n\.t\(\s*(["'])(.+?)\1\s*[,)]/g)].map((match) => match[2] ?? "");
  assert.equal(texts.length, code.split("l10n.t(").length - 1, "l10n.t needs one plain string literal");
  const english = Object.fromEntries(texts.map((text) => [text, text]));
  assertTranslated(english, catalog("l10n/bundle.l10n.zh-cn.json"));
});
