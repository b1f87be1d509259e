import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { root, sitefuse } from "./support/command.ts";

/** Every export, and every type of ours that it leads to, with inherited members written out. */
function describeApi(declarations: string): string {
  const program = ts.createProgram([declarations], { strict: true, types: [], module: ts.ModuleKind.NodeNext });
  const checker = program.getTypeChecker();
  const print = (type: ts.Type) => checker.typeToString(type, undefined, ts.TypeFormatFlags.NoTruncation);
  const isOurs = (symbol?: ts.Symbol) =>
    symbol?.declarations?.[0].getSourceFile().fileName.startsWith(join(root, "dist"));
  const entries = new Map<ts.Type, string>();

  const visit = (type: ts.Type): void => {
    if (entries.has(type)) return;
    entries.set(type, "");
    const name = (type.aliasSymbol ?? type.symbol)?.name ?? "";
    if (type.isUnionOrIntersection()) {
      if (isOurs(type.aliasSymbol)) entries.set(type, `type ${name} = ${type.types.map(print).sort().join(" | ")}`);
      for (const part of type.types) visit(part);
      return;
    }
    for (const signature of type.getCallSignatures()) {
      for (const parameter of signature.parameters) visit(checker.getTypeOfSymbol(parameter));
      visit(signature.getReturnType());
    }
    if (type.flags & ts.TypeFlags.Object)
      for (const argument of checker.getTypeArguments(type as ts.TypeReference)) visit(argument);
    const members = (type.flags & ts.TypeFlags.Object ? type.getProperties() : []).filter(isOurs);
    const lines = members.map((member) => {
      const optional = member.flags & ts.SymbolFlags.Optional;
      const own = checker.getTypeOfSymbol(member);
      visit(own);
      return `  ${member.name}${optional ? "?" : ""}: ${print(optional ? own.getNonNullableType() : own)}`;
    });
    if (lines.length > 0 && !name.startsWith("__"))
      entries.set(type, [`${print(type)} {`, ...lines.sort(), "}"].join("\n"));
  };

  const module = checker.getSymbolAtLocation(program.getSourceFile(declarations) as ts.SourceFile) as ts.Symbol;
  const exported = checker.getExportsOfModule(module).map((alias) => {
    const symbol = alias.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(alias) : alias;
    const isFunction = symbol.flags & ts.SymbolFlags.Function;
    const type = isFunction ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol);
    visit(type);
    return `export ${alias.name}${isFunction ? `: ${print(type)}` : ""}`;
  });
  return `${[exported.sort().join("\n"), ...[...new Set(entries.values())].filter(Boolean).sort()].join("\n\n")}\n`;
}

test("the package's types are those of the committed report", async () => {
  await expect(describeApi(join(root, "dist", "index.d.ts"))).toMatchFileSnapshot("api-report.txt");
});

test("every command's help has an example, and is what the manual shows", async () => {
  const names = [
    ...(await sitefuse("--help")).stdout.split("Commands:")[1].matchAll(/^ {2}(?!help|sitefuse)([a-z]+) /gm),
  ].map((match) => match[1]);
  expect(names).toContain("run");
  const sections = [];
  for (const name of names) {
    const { stdout } = await sitefuse(name, "--help");
    expect(stdout).toMatch(new RegExp(`Examples?:\\n[^]*sitefuse ${name}`));
    sections.push(`## ${name}\n\n\`\`\`text\n${stdout}\`\`\`\n`);
  }
  await expect([INTRODUCTION, ...sections].join("\n")).toMatchFileSnapshot("../docs/reference/commands.md");
});

const INTRODUCTION = `# Commands

Results go to files, and progress and warnings to standard error. Each command is also a [library function](../library.md).

| Exit status | Meaning |
| --- | --- |
| 0 | done |
| 1 | failed; or a whole site failed, and the others were written |
| 2 | wrong usage or unusable input |
| 3 | \`extract\` or \`update\` wrote its results, but a field has [drifted](drift.md) and was not healed |
| 4 | the results are written, but there is a [doubt](../doubts.md), and \`--strict\` was given |
`;
