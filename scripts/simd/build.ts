/** Compiles kernels.ts into shared/math/kernels.json, which holds the module in base 64. */
import asc from 'assemblyscript/asc';
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';

const options = '-O3 --enable simd --runtime stub --importMemory --noExportMemory -o kernels.wasm';

const { error, stderr } = await asc.main(['scripts/simd/kernels.ts', ...options.split(' ')], {
  writeFile(_name, bytes) {
    const json = JSON.stringify(Buffer.from(bytes).toString('base64'));
    writeFileSync(resolve(import.meta.dirname, '../../shared/math/kernels.json'), `${json}\n`);
  },
});
if (error) throw new Error(stderr.toString());
