// The surface of the built npm package, from its declarations.
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

/** @typedef {ts.ClassDeclaration | ts.InterfaceDeclaration} Owner */

const printer = ts.createPrinter({ removeComments: true });
const isOwner = (/** @type {ts.Node} */ node) => ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node);

/** What is generated follows from the C++ headers, and so needs only its name. */
function describe(/** @type {string} */ path, /** @type {ts.Node} */ node) {
  const file = node.getSourceFile();
  if (file.fileName.includes('/generated/')) return path;
  const text = printer.printNode(ts.EmitHint.Unspecified, node, file);
  const head = isOwner(node) ? text.replace(/ \{$[\s\S]*/m, '') : text;
  return `${path}: ${head.replace(/^export (declare )?|;$/g, '').replace(/\s+/g, ' ')}`;
}

/**
 * Each export that is no namespace, with its path.
 * @type {(checker: ts.TypeChecker, path: string, exported: ts.Symbol) => [string, ts.Declaration][]}
 */
function exportsOf(checker, path, exported) {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  if (!(symbol.flags & ts.SymbolFlags.ValueModule)) return (symbol.declarations ?? []).map((node) => [path, node]);
  return checker.getExportsOfModule(symbol).flatMap((member) => exportsOf(checker, `${path}.${member.name}`, member));
}

export function packageSurface() {
  const entry = fileURLToPath(new URL('../../dist/index.d.ts', import.meta.url));
  const options = { strict: true, target: ts.ScriptTarget.ESNext, module: ts.ModuleKind.NodeNext, types: [] };
  const program = ts.createProgram([entry], options);
  const [checker, file] = [program.getTypeChecker(), program.getSourceFile(entry)];
  const top = file && checker.getSymbolAtLocation(file);
  if (!top) throw new Error(`${entry} is not there: build the package first`);
  const exported = exportsOf(checker, 'eg', top);

  /** @type {(path: string, owner: Owner) => string[]} With those of the bases that are not exported themselves. */
  const membersOf = (path, owner) => [
    ...[...owner.members]
      .filter(({ name }) => !name || !ts.isPrivateIdentifier(name))
      .map((member) => describe(`${path}.${member.name?.getText() ?? 'constructor'}`, member)),
    ...(owner.heritageClauses ?? [])
      .flatMap(({ types }) => types.flatMap((base) => checker.getTypeAtLocation(base).symbol?.declarations ?? []))
      .filter(isOwner)
      .filter((base) => !program.isSourceFileDefaultLibrary(base.getSourceFile()))
      .flatMap((base) => (exported.some(([, node]) => node === base) ? [] : membersOf(path, base))),
  ];
  return exported.flatMap(([path, node]) => [describe(path, node), ...(isOwner(node) ? membersOf(path, node) : [])]);
}
