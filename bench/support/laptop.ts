import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { startServer } from '../../test/support/built';
import { scratch } from './processes';

/** Opens a packet on another machine, scores its essays, and gives the path of the return. */
export async function returnOfPacket(packet: string): Promise<string> {
  const home = scratch();
  mkdirSync(home);
  const laptop = await startServer(home);
  const file = { name: basename(packet), bytes: readFileSync(packet, 'base64') };
  const { reader } = await laptop.call(undefined, 'packets.open', { file });
  for (let desk; (desk = await laptop.call(reader, 'annotate.open', { next: true })).reading;) {
    const { key: essay, scales } = desk.reading;
    const change = { scores: { [Object.keys(scales)[0]]: 3 }, submitted: true };
    await laptop.call(reader, 'annotate.save', { essay, change });
  }
  const { name, base64 } = await laptop.call(reader, 'packets.return');
  await laptop.stop();
  writeFileSync(join(home, name), base64, 'base64');
  return join(home, name);
}
