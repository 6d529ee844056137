// Bundles the web client into the folder where the relay finds it. It needs the `wasm` preset built.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import zlib from 'node:zlib';
import esbuild from 'esbuild';

const here = path.dirname(fileURLToPath(import.meta.url));
const root = path.join(here, '../..');
const target = path.resolve(process.argv[2] ?? path.join(root, 'build/release/share/hangar/web'));

const { outputFiles } = await esbuild.build({
  absWorkingDir: here,
  entryPoints: ['src/main.tsx', 'icon.svg'],
  alias: { 'hangar.wasm': path.join(root, 'build/wasm/bin/hangar.wasm') },
  loader: { '.wasm': 'file', '.svg': 'copy' },
  outdir: path.join(target, 'assets'),
  entryNames: '[name]-[hash]',
  assetNames: '[name]-[hash]',
  bundle: true,
  minify: true,
  charset: 'utf8',
  format: 'esm',
  target: ['chrome100', 'firefox110', 'safari16'],
  write: false,
});

/** "main.js" gives "assets/main-ABCD1234.js". */
function addressOf(name) {
  const file = outputFiles.find(
    (output) => path.basename(output.path).replace(/-\w+\./, '.') === name,
  );
  return path.relative(target, file.path);
}

function publish(file, content) {
  fs.writeFileSync(file, content);
  fs.writeFileSync(`${file}.gz`, zlib.gzipSync(content, { level: 9 }));
  fs.writeFileSync(`${file}.br`, zlib.brotliCompressSync(content));
}

fs.rmSync(path.join(target, 'assets'), { recursive: true, force: true });
fs.mkdirSync(path.join(target, 'assets'), { recursive: true });
for (const output of outputFiles) publish(output.path, output.contents);
const page = fs.readFileSync(path.join(here, 'index.html'), 'utf8');
publish(
  path.join(target, 'index.html'),
  page.replace(/\{(\w+\.\w+)\}/g, (_, name) => addressOf(name)),
);
