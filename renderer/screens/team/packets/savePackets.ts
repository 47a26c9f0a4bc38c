import { count, listOf } from '#shared/domain/words';
import { saveFile } from '../../../client/files';
import { call } from '../../../client/session.svelte';
import { toasts } from '../../../client/toasts.svelte';

export async function savePackets(keys: string[]): Promise<void> {
  const { file, readers, without } = await call('packets.save', { readers: keys });
  saveFile(file);
  const [{ name, left }] = readers;
  const next =
    readers.length === 1
      ? `Send this packet to ${name}. It has ${count(left, 'essay')} to read.`
      : `Unpack this zip of ${readers.length} packets, and send each reader only their own.`;
  toasts.show(without.length ? `${next} There is nothing for ${listOf(without)} to read.` : next);
}
