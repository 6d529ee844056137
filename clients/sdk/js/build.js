// Lays out the npm package in build/sdk, ready for `npm pack`. It needs the `wasm` preset built.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const here = path.dirname(fileURLToPath(import.meta.url));
const root = path.join(here, '../../..');
const target = path.join(root, 'build/sdk');

fs.rmSync(target, { recursive: true, force: true });
execFileSync(path.join(root, 'node_modules/.bin/tsc'), ['-p', here], { stdio: 'inherit' });
for (const file of ['clients/sdk/js/package.json', 'build/wasm/bin/hangar.wasm', 'LICENSE']) {
  fs.copyFileSync(path.join(root, file), path.join(target, path.basename(file)));
}
